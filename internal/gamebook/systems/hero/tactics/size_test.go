package tactics

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/rollbook/rollbook/internal/rules/hero"
)

func TestAFightIsForeseenToBeNoLargerThanItIs(t *testing.T) {
	forRandomFights(t, 150, func(t *testing.T, fight hero.Fight, sheet hero.Sheet) {
		c := new(Charter)
		g, _ := chart(t, c, fight, sheet)
		if foreseen := c.foreseenNodes(&fight, &sheet); foreseen > 1.1*float64(g.Size())+5 {
			t.Errorf("foresaw %.0f nodes, and there are %d", foreseen, g.Size())
		}
	})
}

func TestAnOrdinaryFightIsForeseenClosely(t *testing.T) {
	fight, sheet := against(t, 3, hero.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: 6})
	c := new(Charter)
	g, _ := chart(t, c, fight, sheet)
	if foreseen := c.foreseenNodes(&fight, &sheet); math.Abs(foreseen/float64(g.Size())-1) > 0.05 {
		t.Errorf("foresaw %.0f nodes, and there are %d", foreseen, g.Size())
	}
}

func TestAVastFightIsRefusedBeforeAnyOfItIsCharted(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context()) // which is the first thing that charting looks at
	cancel()
	for name, c := range map[string]struct {
		foes, theirEndurance, endurance, magic, memory int
		want                                           error
	}{
		"vast pools":                {1, 6, 9999, 9999, MostMemory, ErrTooLarge},
		"large pools":               {1, 6, 999, 999, MostMemory, ErrTooLarge},
		"many foes":                 {20, 6, 10, 2, MostMemory, ErrTooLarge},
		"vast foes":                 {2, 9999, 10, 2, MostMemory, ErrTooLarge},
		"four foes on a page":       {4, 8, 20, 6, QuickMemory, ErrTooLarge},
		"four foes for the command": {4, 8, 20, 6, MostMemory, context.Canceled},
		"three foes on a page":      {3, 9, 20, 6, QuickMemory, context.Canceled},
		"vast Endurance alone":      {1, 6, 9999, 6, QuickMemory, context.Canceled},
	} {
		fight, sheet := against(t, c.foes, hero.Scores{Dexterity: 3, Power: 3, Evasion: 3, Endurance: c.theirEndurance})
		sheet.Now.Endurance = c.endurance
		sheet.Now.Magic = c.magic
		if _, err := Fight(ended, fight, sheet, c.memory); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
