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

type dicePage struct {
	page.Frame
	Query  string
	View   chart.View
	Lines  []diceLine
	Curves []chart.Curve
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
	l.Fault = err.Error()
	if fault, ok := errors.AsType[*dice.Error](err); ok {
		l.Fault, l.Before, l.After = fault.Message, fault.Input[:fault.Offset], fault.Input[fault.Offset:]
	}
}

func (s *Server) readDice(r *http.Request) dicePage {
	p := dicePage{Frame: page.Frame{Title: "Dice", Style: "dice"}, Query: r.FormValue("q"), View: chart.View(r.FormValue("view"))}
	if !r.Form.Has("q") {
		p.Query = "4d6kh3\n3d6"
	}
	if !slices.Contains(chart.Views, p.View) {
		p.View = chart.Exactly
	}
	for text := range strings.Lines(p.Query) {
		if text = strings.TrimSpace(text); text == "" {
			continue
		} else if len(p.Lines) == maxCurves {
			p.Error = "only the first six lines are shown"
			break
		}
		var line diceLine
		var err error
		if line.Expr, err = dice.Parse(text); err == nil {
			err = s.lanes.run(r.Context(), func(ctx context.Context) error {
				curve, err := chart.Find(ctx, text)
				if err == nil {
					line.Curve, p.Curves = &curve, append(p.Curves, curve)
				}
				return err
			})
		}
		if err != nil {
			line.fail(err)
		}
		p.Lines = append(p.Lines, line)
	}
	return p
}

func (s *Server) dice(w http.ResponseWriter, r *http.Request) error {
	p := s.readDice(r)
	for i := range p.Lines {
		if line := &p.Lines[i]; line.Expr != nil && r.Method == http.MethodPost {
			if roll, err := line.Expr.Roll(dice.Random()); err != nil {
				line.fail(err)
			} else {
				line.Roll = new(roll.Abridged(maxDiceDrawn))
			}
		}
	}
	return templates.Render(w, http.StatusOK, "dice", p)
}

func (s *Server) diceFile(w http.ResponseWriter, r *http.Request) error {
	p, name := s.readDice(r), r.PathValue("file")
	if len(p.Curves) == 0 || name != "odds.csv" && name != "odds.svg" {
		return refusal.New(refusal.NotFound, "there are no such odds to save")
	}
	w.Header().Set("Content-Disposition", "attachment; filename="+name)
	if name == "odds.csv" {
		w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		var file bytes.Buffer // or a client that stalls would hold the lane
		if err := s.lanes.slowly(r.Context(), func(context.Context) error { return chart.CSV(&file, p.Curves) }); err != nil {
			return err
		}
		_, _ = file.WriteTo(w) // the visitor has gone
		return nil
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, err := io.WriteString(w, chart.SVG(p.Curves, p.View, 640))
	return err
}
