package reading

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/form"
)

// A toolPage is the form of one by-hand tool.
type toolPage struct {
	screen
	Tool view.Tool
	// Was holds the fields as the sheet has them. The form sends each back under "was-" and its name.
	Was []form.Field
}

func (p pages) tool(w http.ResponseWriter, r *http.Request) error {
	s, err := p.open(r)
	if err != nil {
		return err
	}
	return s.drawTool(r.Context(), w, http.StatusOK, r.PathValue("tool"), nil)
}

// drawTool draws a tool's form. typed is what was sent and refused, or nil.
func (s screen) drawTool(ctx context.Context, w http.ResponseWriter, status int, id string, typed url.Values) error {
	tools := s.Tools()
	i := slices.IndexFunc(tools, func(t view.Tool) bool { return t.ID == id })
	if i < 0 {
		s.Error = play.ErrNoTool.Error()
		return s.draw(ctx, w, http.StatusUnprocessableEntity)
	}
	tool := tools[i]
	s.Title = tool.Title
	data := toolPage{screen: s, Tool: tool, Was: slices.Clone(tool.Fields)}
	if typed != nil {
		keepChanges(tool.Fields, typed)
	}
	return templates.Render(w, status, "tool", data)
}

// keepChanges puts back what the reader had changed. The other fields follow the sheet, which may have moved on.
func keepChanges(fields []form.Field, typed url.Values) {
	for i, f := range fields {
		was, wasShown := typed["was-"+f.Name()]
		sent := typed.Get(f.Name())
		if f.Kind == form.FlagKind {
			sent = cmp.Or(sent, "no") // a box with no tick sends nothing
		}
		isUntouched := wasShown && was[0] == sent
		if !isUntouched {
			form.Keep(fields[i:i+1], typed)
		}
	}
}
