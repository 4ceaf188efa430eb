package hero

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/gamebook/play"
	rules "github.com/rollbook/rollbook/internal/rules/hero"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/text/form"
	"github.com/rollbook/rollbook/internal/text/prose"
)

// This file holds the tools for companions.

// A companionForm is a companion as the reader types one in.
type companionForm struct {
	companion rules.Companion
	traits    string
}

func (f *companionForm) fields(own ...form.Field) []form.Field {
	f.traits = traitsText(f.companion)
	return fighterFields(&f.companion.Fighter, append(own,
		form.Line("Code", &f.companion.Code, play.MaxName),
		form.Line("Traits", &f.traits, play.MaxName).Hinted("Such as: Assistant, or Non-combatant, Noble"),
	)...)
}

// finish checks what was typed. place is the companion's in the party, or -1 for a new one.
func (f *companionForm) finish(sheet *rules.Sheet, place int) error {
	c := &f.companion
	c.Code = strings.ToUpper(c.Code)
	c.Traits = ""
	for trait := range strings.SplitSeq(f.traits, ",") {
		c.Traits = c.Traits.With(strings.TrimSpace(trait))
	}
	if err := finishFighter(&c.Fighter); err != nil {
		return err
	}
	if namesake := sheet.Companion(c.Name); namesake >= 0 && namesake != place {
		return fmt.Errorf("%s is in your company already", c.Name)
	}
	return nil
}

func (s *State) newCompanionTool() play.Tool {
	var f companionForm
	var forced bool
	f.companion.Scores = ordinaryScores
	fields := append(f.fields(), form.Flag("Joins even if the party is full", &forced))
	return play.NewTool("companion", "Add a companion", "Add", fields, func(sc *scene.Scene) error {
		if err := f.finish(&s.Hero, -1); err != nil {
			return err
		}
		if s.Hero.Party.Len() < play.MaxKept && s.Hero.Recruit(sc, f.companion, forced) {
			return nil
		}
		return errors.New("your company is full")
	}).Noted(asPrinted)
}

func (s *State) companionTool(place int) play.Tool {
	f := companionForm{companion: s.Hero.Party.At(place)}
	var leaves bool
	fields := f.fields(countField("max Endurance", &f.companion.MaxEndurance))
	fields = append(fields, form.Flag("Leaves the party", &leaves))
	id := fmt.Sprint("companion-", place)
	return play.NewTool(id, "Change "+f.companion.Name, "Write it in", fields, func(sc *scene.Scene) error {
		if leaves {
			s.Hero.Part(sc, place)
		} else if err := f.finish(&s.Hero, place); err != nil {
			return err
		} else {
			s.Hero.Update(sc, place, f.companion)
		}
		s.Fight.Regroup(sc, &s.Hero)
		return nil
	}).Noted(giftsNote(f.companion))
}

// giftsNote says which gear a companion's form leaves out, or gives "".
func giftsNote(c rules.Companion) string {
	var gifts []string
	for _, gift := range c.Gifts.All() {
		gifts = append(gifts, "the "+describedItem(gift))
	}
	if gifts == nil {
		return ""
	}
	return "These scores leave out what you gave them: " + prose.List(gifts, "and") + "."
}
