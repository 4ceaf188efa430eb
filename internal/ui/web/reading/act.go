package reading

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	"github.com/rollbook/rollbook/internal/gamebook/reader"
	"github.com/rollbook/rollbook/internal/gamebook/view"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// act answers every form of a save.
func (p pages) act(w http.ResponseWriter, r *http.Request) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	s, err := p.open(r)
	if err != nil {
		return err
	}
	if r.PostForm.Has("hint") {
		s.Advice = s.Hint(r.Context())
		return s.draw(r.Context(), w, http.StatusOK)
	}
	err = s.do(r.Context(), r.PostForm)
	if wanted, ok := errors.AsType[*reader.DieWanted](err); ok {
		return p.askForDie(w, r, wanted)
	}
	reason, isRefusal := refused(err)
	s.Error = reason
	switch {
	case err == nil:
		return page.SeeOther(w, r, s.Path())
	case errors.Is(err, reader.ErrStale):
		s, err = p.open(r)
		if err != nil {
			return err
		}
		s.Error = reader.ErrStale.Error()
		return s.draw(r.Context(), w, http.StatusConflict)
	case isRefusal && r.PostForm.Has("tool"):
		return s.drawTool(r.Context(), w, r.PostForm.Get("tool"), r.PostForm)
	case isRefusal:
		return s.draw(r.Context(), w, http.StatusUnprocessableEntity)
	}
	return err
}

func (s screen) do(ctx context.Context, f url.Values) error {
	switch {
	case f.Get("stamp") != s.Stamp():
		return reader.ErrStale
	case f.Has("tool"):
		return s.ByHand(ctx, f.Get("tool"), f, typedDice(f))
	case f.Has("back"):
		return s.Back(ctx)
	case f.Has("return"):
		step, _ := strconv.Atoi(f.Get("return"))
		return s.ReturnTo(ctx, step)
	case f.Has("bookmark"):
		return s.Bookmark(ctx)
	case f.Has("options"):
		return s.SetOptions(ctx, f.Has("real-dice"), f.Has("show-odds"))
	}
	return s.Move(ctx, f.Get("move"), typedDice(f))
}

func typedDice(f url.Values) reader.Typed {
	typed := reader.Typed{RollRest: f.Has("roll-rest")}
	for _, text := range f["die"] {
		face, _ := strconv.Atoi(text) // what is no face is asked for again
		typed.Faces = append(typed.Faces, face)
	}
	return typed
}

// askForDie draws the faces of a die as buttons. Each sends the same form again, with that face added.
func (p pages) askForDie(w http.ResponseWriter, r *http.Request, wanted *reader.DieWanted) error {
	r.PostForm.Del("die")
	return templates.Render(w, http.StatusOK, "die", struct {
		page.Frame
		Wanted *reader.DieWanted
		Path   string
		Form   url.Values
	}{page.Frame{Title: wanted.Error(), Style: "reading", Alone: p.alone}, wanted, r.URL.EscapedPath(), r.PostForm})
}

func (p pages) tool(w http.ResponseWriter, r *http.Request) error {
	s, err := p.open(r)
	if err != nil {
		return err
	}
	return s.drawTool(r.Context(), w, r.PathValue("tool"), nil)
}

func (s screen) drawTool(ctx context.Context, w http.ResponseWriter, id string, typed url.Values) error {
	tools := s.Tools()
	i := slices.IndexFunc(tools, func(t view.Tool) bool { return t.ID == id })
	if i < 0 {
		s.Error = play.ErrNoTool.Error()
		return s.draw(ctx, w, http.StatusUnprocessableEntity)
	}
	status := http.StatusOK
	if typed != nil {
		status = http.StatusUnprocessableEntity
		form.Keep(tools[i].Fields, typed)
	}
	s.Title = tools[i].Title
	return templates.Render(w, status, "tool", struct {
		screen
		Tool view.Tool
	}{s, tools[i]})
}
