package hero

import (
	"fmt"
	"strings"

	"github.com/rollbook/rollbook/internal/rules/immutable"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

// MaxFoes bounds the size of a fight.
const MaxFoes = 20

// A Foe is a fighter on the other side, with what it leaves when it is killed.
type Foe struct {
	Fighter
	Loot  immutable.List[Item] `json:"loot,omitzero"`
	Loose Money                `json:"loose,omitempty"`
	Gold  int                  `json:"gold,omitempty"`
}

// An Encounter is a fight as the book sets it up.
type Encounter struct {
	Foes          immutable.List[Foe] `json:"foes"`
	Surprised     bool                `json:"surprised,omitempty"`
	Confined      bool                `json:"confined,omitempty"`
	Duel          bool                `json:"duel,omitempty"`
	Ranged        bool                `json:"ranged,omitempty"`  // shooting is expressly allowed
	Engage        int                 `json:"engage,omitempty"`  // volleys at most; 0 for no limit
	Escape        int                 `json:"escape,omitempty"`  // its difficulty; 0 for no escape
	Retreat       int                 `json:"retreat,omitempty"` // turns until flight is forced; 0 for never
	Yields        bool                `json:"yields,omitempty"`  // foes are beaten, not killed, at YieldAt Endurance
	YieldAt       int                 `json:"yieldAt,omitempty"`
	Assistants    int                 `json:"assistants,omitempty"` // bystanders
	NonCombatants int                 `json:"nonCombatants,omitempty"`
}

// Add brings in n foes of one kind. Foes that would share a name are numbered.
func (e *Encounter) Add(foe Foe, n int) error {
	foes := e.Foes.Slice()
	if len(foes)+n > MaxFoes {
		return fmt.Errorf("a fight has at most %d foes", MaxFoes)
	}
	numbered := func(number int) string { return fmt.Sprintf("%s %d", foe.Name, number) }
	alike := 0 // how many of this kind are there already
	for i := range foes {
		if foes[i].Name == foe.Name || foes[i].Name == numbered(alike+1) {
			alike++
			foes[i].Name = numbered(alike)
		}
	}
	for i := range n {
		next := foe
		if alike+n > 1 {
			next.Name = numbered(alike + i + 1)
		}
		foes = append(foes, next)
	}
	e.Foes = immutable.ListOf(foes...)
	return nil
}

// Standing reports if the foe is still fighting.
func (e *Encounter) Standing(foe Foe) bool { return foe.Endurance > e.YieldAt }

// AllowsShooting reports if the fight opens at range when someone has a ranged weapon (rule 28).
func (e *Encounter) AllowsShooting() bool { return e.Ranged || !e.Surprised && !e.Confined && !e.Duel }

// Circumstances lists what is special about the encounter.
func (e *Encounter) Circumstances() (list []string) {
	note := func(applies bool, format string, args ...any) {
		if applies {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	note(e.Surprised, "you are surprised")
	note(e.Confined, "a confined space")
	note(e.Duel, "a duel: you fight alone")
	note(e.Ranged, "shooting is allowed")
	note(e.Engage > 0, "volleys: %d at most", e.Engage)
	note(e.Escape > 0, "escape at difficulty %d", e.Escape)
	note(e.Retreat > 0, "turns until you must flee: %d", e.Retreat)
	note(e.Yields, "a foe yields at %d Endurance", e.YieldAt)
	note(e.Assistants > 0, "bystanders who assist: %d", e.Assistants)
	note(e.NonCombatants > 0, "bystanders to protect: %d", e.NonCombatants)
	return list
}

// Title names the foes.
func (e *Encounter) Title() string {
	var names []string
	for _, foe := range e.Foes.All() {
		names = append(names, foe.Name)
	}
	return strings.Join(names, ", ")
}

// Plunder gives the hero the loot of dead foes (rule 31).
func (e *Encounter) Plunder(sc *scene.Scene, s *Sheet) {
	if e.Yields {
		return
	}
	var loose Money
	for _, foe := range e.Foes.All() {
		for _, item := range foe.Loot.All() {
			s.Loot(sc, item)
		}
		loose += foe.Loose
		if foe.Gold > 0 {
			s.Change(sc, Gold, foe.Gold)
		}
	}
	s.earn(sc, loose)
}
