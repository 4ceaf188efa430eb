package page

import (
	"html/template"

	"github.com/rollbook/rollbook/internal/text/prose"
)

// Markdown draws a pack's text.
func Markdown(text string) template.HTML { return prose.HTML(text, "") }
