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
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// act answers every form of a save.
func (p pages) act(w http.ResponseWriter, r *http.Request) error {
	if err := page.ParseForm(r); err != nil {
		return err
	}
	v, err := p.open(r)
	if err != nil {
		return err
	}
	if r.PostForm.Has("hint") {
		v.Advice = v.Hint(r.Context())
		return v.draw(r.Context(), w, http.StatusOK)
	}
	err = v.do(r.Context(), r.PostForm)
	if wanted, ok := errors.AsType[*reader.DieWanted](err); ok {
		return p.askForDie(w, r, wanted)
	}
	reason, isRefusal := refused(err)
	switch v.Error = reason; {
	case err == nil:
		return page.SeeOther(w, r, v.Path())
	case errors.Is(err, reader.ErrStale):
		if v, err = p.open(r); err != nil {
			return err
		}
		v.Error = reader.ErrStale.Error()
		return v.draw(r.Context(), w, http.StatusConflict)
	case isRefusal && r.PostForm.Has("tool"):
		return v.drawTool(r.Context(), w, r.PostForm.Get("tool"), r.PostForm)
	case isRefusal:
		return v.draw(r.Context(), w, http.StatusUnprocessableEntity)
	}
	return err
}

func (v view) do(ctx context.Context, f url.Values) error {
	switch {
	case f.Get("stamp") != v.Stamp():
		return reader.ErrStale
	case f.Has("tool"):
		return v.ByHand(ctx, f.Get("tool"), f, typedDice(f))
	case f.Has("back"):
		return v.Back(ctx)
	case f.Has("return"):
		step, _ := strconv.Atoi(f.Get("return"))
		return v.ReturnTo(ctx, step)
	case f.Has("bookmark"):
		return v.Bookmark(ctx)
	case f.Has("options"):
		return v.SetOptions(ctx, f.Has("real-dice"), f.Has("show-odds"))
	}
	return v.Move(ctx, f.Get("move"), typedDice(f))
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
	v, err := p.open(r)
	if err != nil {
		return err
	}
	return v.drawTool(r.Context(), w, r.PathValue("tool"), nil)
}

func (v view) drawTool(ctx context.Context, w http.ResponseWriter, id string, typed url.Values) error {
	tools := v.Game.Tools()
	i := slices.IndexFunc(tools, func(t play.Tool) bool { return t.ID == id })
	if i < 0 {
		v.Error = play.ErrNoTool.Error()
		return v.draw(ctx, w, http.StatusUnprocessableEntity)
	}
	status := http.StatusOK
	if typed != nil {
		status = http.StatusUnprocessableEntity
		form.Keep(tools[i].Fields, typed)
	}
	v.Title = tools[i].Title
	return templates.Render(w, status, "tool", struct {
		view
		Tool play.Tool
	}{v, tools[i]})
}
