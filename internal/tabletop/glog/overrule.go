package glog

// The referee's commands that change a monster's or a character's numbers by hand.

import (
	"cmp"
	"fmt"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type setMonsterArgs struct {
	ID     scene.ID         `json:"id"`
	Change int              `json:"change,omitempty" range:"-999,999" doc:"Added to its HP."`
	HP     *int             `json:"hp,omitempty"`
	Armor  *int             `json:"armor,omitempty"`
	Hit    rules.Difficulty `json:"hit,omitempty" enum:"easy,normal,hard"`
}

func setMonster(t *turn, args setMonsterArgs) error {
	m, err := t.monster(args.ID)
	if err != nil {
		return err
	}
	before := *m
	setIfGiven(&m.HP, args.HP)
	m.HP = max(0, m.HP+args.Change)
	m.MaxHP = max(m.MaxHP, m.HP)
	setIfGiven(&m.Armor, args.Armor)
	m.Hit = cmp.Or(args.Hit, m.Hit)
	t.Whisper("The referee sets %s to %d HP and Armor %d.", m.Name, m.HP, m.Armor)
	if m.Waiting {
		return nil
	}
	// The players are told only what they could see.
	switch {
	case m.Alive() && !before.Alive():
		t.Say(scene.Neutral, "%s gets up again.", m.Name)
	case !m.Alive() && before.Alive():
		t.Say(scene.Neutral, "%s dies.", m.Name)
	case m.Hit != before.Hit:
		t.Say(scene.Neutral, "%s is now %s to hit.", m.Name, m.Hit)
	}
	return nil
}

type setArgs struct {
	table.Actor
	HP           *int  `json:"hp,omitempty"`
	MaxHP        *int  `json:"maxHP,omitempty" range:"1,9999"`
	Wounds       *int  `json:"wounds,omitempty" range:"0,10"`
	Fortitude    *int  `json:"fortitude,omitempty" range:"0,10"`
	Dexterity    *int  `json:"dexterity,omitempty" range:"0,10"`
	Willpower    *int  `json:"willpower,omitempty" range:"0,10"`
	Armor        *int  `json:"armor,omitempty" range:"-99,99" doc:"Besides what is worn."`
	Level        *int  `json:"level,omitempty"`
	Spent        *int  `json:"spent,omitempty" doc:"In 64ths of a treasure."`
	SpellDice    *int  `json:"spellDice,omitempty" range:"0,20"`
	FullDice     *int  `json:"fullDice,omitempty" range:"0,20"`
	Doom         *int  `json:"doom,omitempty"`
	Catastrophes *int  `json:"catastrophes,omitempty"`
	Rewards      *int  `json:"rewards,omitempty"`
	Torches      *int  `json:"torches,omitempty" range:"0,9" doc:"How many are lit."`
	Seat         int   `json:"seat,omitempty" doc:"Who plays it."`
	InPlay       *bool `json:"inPlay,omitempty" doc:"False for death; true to undo death or Doom."`
}

func setSheet(t *turn, c *rules.Character, args setArgs) error {
	wasInPlay := c.InPlay()
	if args.InPlay != nil && *args.InPlay != wasInPlay {
		c.SetInPlay(*args.InPlay) // first, since ten Wounds would keep the HP at 0
	}
	if err := setNumbers(t, c, args); err != nil {
		return err
	}
	if c.InPlay() != wasInPlay {
		condition := cmp.Or(c.Condition(), "back in play")
		t.Say(scene.GoodIf(c.InPlay()), "The referee rules that %s is %s.", c.Name, condition)
	}
	if args.Seat != 0 && args.Seat != c.Seat {
		if err := handOver(t, c, args.Seat); err != nil {
			return err
		}
	}
	if t.nothingHappened() {
		return fmt.Errorf("that changes nothing on %s's sheet", c.Name)
	}
	return nil
}

// A sheetNumber is one number on a sheet, with the value that the referee wants for it.
type sheetNumber struct {
	label  string
	value  *int
	wanted *int // nil to leave it
}

func (n sheetNumber) differs() bool { return n.wanted != nil && *n.wanted != *n.value }

// setNumbers sets each number that was given. It refuses one that the rules then change back, such as HP above full HP.
func setNumbers(t *turn, c *rules.Character, args setArgs) error {
	torches := len(c.Torches)
	numbers := []sheetNumber{
		{"full HP", &c.MaxHP, args.MaxHP},
		{"HP", &c.HP, args.HP},
		{"Wounds", &c.Wounds, args.Wounds},
		{"Fortitude", &c.Fortitude, args.Fortitude},
		{"Dexterity", &c.Dexterity, args.Dexterity},
		{"Willpower", &c.Willpower, args.Willpower},
		{"extra Armor", &c.OwnArmor, args.Armor},
		{"level", &c.Level, args.Level},
		{"spending", &c.Spent, args.Spent},
		{"Spell Dice", &c.Magic.Dice, args.SpellDice},
		{"full Spell Dice", &c.Magic.FullDice, args.FullDice},
		{"Doom", &c.Magic.Doom, args.Doom},
		{"Catastrophes", &c.Magic.Catastrophes, args.Catastrophes},
		{"Belief rewards", &c.Rewards, args.Rewards},
		{"lit torches", &torches, args.Torches},
	}
	for _, n := range numbers {
		if n.differs() {
			*n.value = *n.wanted
			t.Say(scene.Neutral, "The referee sets %s's %s to %d.", c.Name, n.label, *n.value)
		}
	}
	c.Torches = c.Torches[:min(torches, len(c.Torches))]
	for len(c.Torches) < torches {
		c.Torches = append(c.Torches, t.Settings.TorchDie)
	}
	c.Reconcile()
	for _, n := range numbers {
		if n.differs() {
			const message = "%s's %s can be %d, but not %d; change the number that bounds it too"
			return fmt.Errorf(message, c.Name, n.label, *n.value, *n.wanted)
		}
	}
	return nil
}

// handOver gives a character and their Followers to another seat.
func handOver(t *turn, c *rules.Character, named int) error {
	seat, err := t.act.SeatFor(named)
	if err != nil {
		return err
	}
	c.Seat = seat
	for _, other := range t.Characters {
		if other.Leader == c.ID {
			other.Seat = seat
		}
	}
	t.Say(scene.Neutral, "%s has a new player.", c.Name)
	return nil
}
