package tables

import "github.com/rollbook/rollbook/internal/ui/web/page"

func (p *Pages) campaignPages() map[string]page.Handler { return nil }

func (p *Pages) campaignRoutes() []route { return nil }
