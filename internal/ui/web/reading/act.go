package reading

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/rollbook/rollbook/internal/gamebook/reader"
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
		return p.answerStale(w, r)
	case isRefusal && r.PostForm.Has("tool"):
		return s.drawTool(r.Context(), w, http.StatusUnprocessableEntity, r.PostForm.Get("tool"), r.PostForm)
	case isRefusal:
		return s.draw(r.Context(), w, http.StatusUnprocessableEntity)
	}
	return err
}

// answerStale answers a form from a page that the game has left. What was typed into a tool is offered again.
func (p pages) answerStale(w http.ResponseWriter, r *http.Request) error {
	s, err := p.open(r)
	if err != nil {
		return err
	}
	if r.PostForm.Has("tool") && !s.WasLastSent(r.PostForm) {
		s.Error = "the game or its book has changed since you opened this, so nothing was done; " +
			"look it over, and send it again"
		return s.drawTool(r.Context(), w, http.StatusConflict, r.PostForm.Get("tool"), r.PostForm)
	}
	s.Error = reader.ErrStale.Error()
	return s.draw(r.Context(), w, http.StatusConflict)
}

func (s screen) do(ctx context.Context, f url.Values) error {
	switch {
	case f.Get("stamp") != s.Stamp():
		return reader.ErrStale
	case f.Has("tool"):
		return s.ByHand(ctx, f.Get("tool"), f, typedDice(f))
	case f.Has("back"):
		return s.Back(ctx)
	case f.Has("forward"):
		return s.Forward(ctx)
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
