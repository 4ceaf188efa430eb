package web

import (
	"bytes"
	"context"
	"errors"
	"html/template"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/rollbook/rollbook/dice"
	"github.com/rollbook/rollbook/internal/refusal"
	"github.com/rollbook/rollbook/internal/text/chart"
	"github.com/rollbook/rollbook/internal/ui/web/page"
)

// The most expressions on the page, and the most rows and dice that it draws of each.
const (
	maxCurves    = 6
	maxRows      = 100
	maxDiceDrawn = 200
)

// maxCSV is the most bytes in a file of odds, roughly. The command line allows more.
const maxCSV = 16 << 20

// A dicePage is the odds of the expressions that a visitor has typed, one to a line.
type dicePage struct {
	page.Frame
	Query  string
	View   chart.View
	Lines  []diceLine
	Curves []chart.Curve // of the lines whose odds were found
}

// A diceLine is one expression. One whose odds cannot be found can still be rolled.
type diceLine struct {
	Expr          *dice.Expr
	Curve         *chart.Curve
	Roll          *dice.Roll
	Fault         string
	Before, After string // the text either side of the fault
}

// Chart draws the curves at a width.
func (p dicePage) Chart(width float64) template.HTML {
	return template.HTML(chart.SVG(p.Curves, p.View, width)) //nolint:gosec // it escapes the expressions
}

// Comparisons says how the first curve fares against the others.
func (p dicePage) Comparisons() []string { return chart.Compare(p.Curves) }

// Rows gives the line's table.
func (l diceLine) Rows() []chart.Row { return l.Curve.Rows(maxRows) }

func (l *diceLine) fail(err error) {
	fault, ok := errors.AsType[*dice.Error](err)
	if !ok {
		l.Fault = err.Error()
		return
	}
	l.Fault = fault.Message
	l.Before = fault.Input[:fault.Offset]
	l.After = fault.Input[fault.Offset:]
}

// roll rolls the line, if it could be parsed.
func (l *diceLine) roll() {
	if l.Expr == nil {
		return
	}
	roll, err := l.Expr.Roll(dice.Random())
	if err != nil {
		l.fail(err)
		return
	}
	l.Roll = new(roll.Abridged(maxDiceDrawn))
}

// readDice reads the request's expressions, and finds their odds.
func (s *Server) readDice(r *http.Request) dicePage {
	p := dicePage{
		Frame: page.Frame{Title: "Dice", Style: "dice"},
		Query: r.FormValue("q"),
		View:  chart.View(r.FormValue("view")),
	}
	if !r.Form.Has("q") {
		p.Query = "4d6kh3\n3d6"
	}
	if !slices.Contains(chart.Views, p.View) {
		p.View = chart.Exactly
	}
	for text := range strings.Lines(p.Query) {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		if len(p.Lines) == maxCurves {
			p.Error = "only the first six lines are shown"
			break
		}
		line := s.readDiceLine(r.Context(), text, p.Curves)
		p.Lines = append(p.Lines, line)
		if line.Curve != nil {
			p.Curves = append(p.Curves, *line.Curve)
		}
	}
	return p
}

// readDiceLine reads the line that comes after those of some curves.
func (s *Server) readDiceLine(ctx context.Context, text string, earlier []chart.Curve) diceLine {
	var line diceLine
	expr, err := dice.Parse(text)
	if err != nil {
		line.fail(err)
		return line
	}
	line.Expr = expr
	var curve chart.Curve
	err = s.lanes.run(ctx, func(ctx context.Context) (err error) {
		curve, err = chart.Find(ctx, text)
		return err
	})
	if err == nil {
		err = chart.CheckHeld(append(slices.Clone(earlier), curve))
	}
	if err != nil {
		line.fail(err)
		return line
	}
	line.Curve = &curve
	return line
}

// dice draws the page. A post also rolls each line.
func (s *Server) dice(w http.ResponseWriter, r *http.Request) error {
	p := s.readDice(r)
	if r.Method == http.MethodPost {
		for i := range p.Lines {
			p.Lines[i].roll()
		}
	}
	return templates.Render(w, http.StatusOK, "dice", p)
}

// diceFile sends the odds as a file to save.
func (s *Server) diceFile(w http.ResponseWriter, r *http.Request) error {
	p := s.readDice(r)
	name := r.PathValue("file")
	known := name == "odds.csv" || name == "odds.svg"
	if !known || len(p.Curves) == 0 {
		return refusal.New(refusal.NotFound, "there are no such odds to save")
	}
	if name == "odds.svg" {
		w.Header().Set("Content-Disposition", "attachment; filename="+name)
		w.Header().Set("Content-Type", "image/svg+xml")
		_, err := io.WriteString(w, chart.SVG(p.Curves, p.View, 640))
		return err
	}
	if err := chart.CheckListSize(p.Curves, maxCSV); err != nil {
		return refusal.Mark(err)
	}
	var file bytes.Buffer // written first, or a client that stalls would hold the lane
	err := s.lanes.runSlow(r.Context(), func(context.Context) error {
		file.Grow(chart.ListSize(p.Curves))
		return chart.CSV(&file, p.Curves)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", "attachment; filename="+name)
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	_, _ = file.WriteTo(w) // it fails only if the visitor has gone
	return nil
}
