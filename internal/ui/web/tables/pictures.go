package tables

import "github.com/rollbook/rollbook/internal/ui/web/page"

func (p *Pages) picturePages() map[string]page.Handler { return nil }

func (p *Pages) pictureRoutes() []route { return nil }
