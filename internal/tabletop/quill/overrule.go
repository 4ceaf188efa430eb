package quill

// The Game Master's commands that change an NPC, a sheet or the house rules by hand.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

type setNPCArgs struct {
	NPC     scene.ID  `json:"npc"`
	Change  int       `json:"change,omitempty" range:"-999,999" doc:"Added to its health."`
	Place   int       `json:"place,omitempty" range:"1,99" doc:"Its place among the NPCs."`
	Defence rules.Die `json:"defence,omitempty"`
	Attack  rules.Die `json:"attack,omitempty"`
}

func setNPC(t *turn, args setNPCArgs) error {
	npc, err := t.npc(args.NPC)
	if err != nil {
		return err
	}
	before := *npc
	npc.Health = max(0, npc.Health+args.Change)
	npc.MaxHealth = max(npc.MaxHealth, npc.Health)
	npc.Defence = cmp.Or(args.Defence, npc.Defence)
	npc.Attack = cmp.Or(args.Attack, npc.Attack)
	if args.Place > 0 && t.Fight.On() {
		t.Reorder(npc, args.Place-1)
	} else {
		t.Whisper("%s has %d health, and attacks with a %v.", npc.Name, npc.Health, npc.Attack)
	}
	// The players are told only what they could see.
	switch {
	case npc.Fighting() && !before.Fighting():
		t.Say(scene.Neutral, "%s gets up again.", npc.Name)
	case !npc.Fighting() && before.Fighting():
		t.Say(scene.Neutral, "%s falls.", npc.Name)
	case npc.Defence != before.Defence && !npc.Waiting:
		t.Say(scene.Neutral, "%s now defends with a %v.", npc.Name, npc.Defence)
	}
	return nil
}

type setArgs struct {
	table.Actor
	MaxHealth int         `json:"maxHealth,omitempty" range:"1,999"`
	Trait     string      `json:"trait,omitempty"`
	Die       rules.Die   `json:"die,omitempty" doc:"The Trait's new die."`
	Skill     string      `json:"skill,omitempty"`
	Bonus     *int        `json:"bonus,omitempty" range:"-20,20" doc:"The Skill's new bonus; 0 takes it away."`
	Phase     rules.Phase `json:"phase,omitempty" enum:"Before,After"`
	Seat      int         `json:"seat,omitempty" doc:"Who plays it."`
}

// check refuses half of a change, which would otherwise be ignored or taken for another.
func (args setArgs) check(t *turn, a *rules.Adventurer) error {
	switch {
	case args.Skill != "" && args.Bonus == nil:
		return fmt.Errorf("give %s a bonus, or 0 to take it away", args.Skill)
	case args.Skill == "" && args.Bonus != nil && *args.Bonus != 0:
		return errors.New("name the Skill that gets that bonus")
	case args.Skill != "" && *args.Bonus == 0 && a.Skills.Index(args.Skill) < 0:
		return fmt.Errorf("%s has no Skill named %q to take away", a.Name, args.Skill)
	case args.Trait == "" && args.Die != 0:
		return errors.New("name the Trait that gets that die")
	case args.Phase != "" && !t.Fight.On():
		return errors.New("there is no fight, so nobody has a phase")
	}
	return nil
}

func setSheet(t *turn, a *rules.Adventurer, args setArgs) error {
	if err := args.check(t, a); err != nil {
		return err
	}
	saySet := func(what string, value any) {
		t.Say(scene.Neutral, "The Game Master sets %s's %s to %v.", a.Name, what, value)
	}
	if args.MaxHealth != 0 {
		a.MaxHealth = args.MaxHealth
		a.Health = min(a.Health, a.MaxHealth)
		saySet("full health", a.MaxHealth)
	}
	if args.Die != 0 {
		setTrait(a, args.Trait, args.Die)
		saySet(args.Trait, args.Die)
	}
	if args.Skill != "" {
		setSkill(a, args.Skill, *args.Bonus)
		saySet(args.Skill, *args.Bonus)
	}
	if args.Phase != "" {
		a.Phase = args.Phase
		a.Modifier = 0
		saySet("phase", a.Phase)
	}
	if args.Seat != 0 {
		seat, err := t.act.SeatFor(args.Seat)
		if err != nil {
			return err
		}
		a.Seat = seat
		t.Say(scene.Neutral, "%s has a new player.", a.Name)
	}
	if len(t.Account) == 0 {
		return errors.New("that changes nothing")
	}
	return nil
}

// setTrait gives a Trait its die, and adds it to the sheet if it is new.
func setTrait(a *rules.Adventurer, name string, die rules.Die) {
	i := a.Traits.Index(name)
	if i < 0 {
		a.Traits = append(a.Traits, rules.Trait{Named: scene.Named{Name: name}, Die: die})
		return
	}
	a.Traits[i].Die = die
}

// setSkill gives a Skill its bonus, or for 0 takes it away.
func setSkill(a *rules.Adventurer, name string, bonus int) {
	a.Skills = slices.DeleteFunc(a.Skills, func(skill rules.Skill) bool { return skill.Is(name) })
	if bonus != 0 {
		a.Skills = append(a.Skills, rules.Skill{Named: scene.Named{Name: name}, Bonus: bonus})
	}
}

type abilityArgs struct {
	table.Actor
	Name  string      `json:"name"`
	Text  string      `json:"text,omitempty" range:"0,500"`
	Bumps rules.Bumps `json:"bumps,omitempty" enum:"own,challenge" doc:"Without it, the ability is taken away."`
	Steps int         `json:"steps,omitempty" range:"1,5"`
	Trait string      `json:"trait,omitempty"`
	Uses  int         `json:"uses,omitempty" range:"0,99"`
	Spell bool        `json:"spell,omitempty"`
}

func setAbility(t *turn, a *rules.Adventurer, args abilityArgs) error {
	if args.Bumps == "" && a.Abilities.Index(args.Name) < 0 {
		return fmt.Errorf("%s has no ability named %q to take away", a.Name, args.Name)
	}
	a.Abilities = slices.DeleteFunc(a.Abilities, func(old rules.Ability) bool { return old.Is(args.Name) })
	if args.Bumps == "" {
		t.Say(scene.Neutral, "%s loses %s.", a.Name, args.Name)
		return nil
	}
	a.Abilities = append(a.Abilities, rules.Ability{
		Named: scene.Named{Name: args.Name, Text: args.Text},
		Bumps: args.Bumps,
		Steps: max(1, args.Steps),
		Trait: args.Trait,
		Uses:  args.Uses,
		Spell: args.Spell,
	})
	t.Say(scene.Good, "%s gains %s.", a.Name, args.Name)
	return nil
}

type houseArgs struct {
	Traits       string        `json:"traits,omitempty" range:"0,300" doc:"With commas between."`
	StartingDice string        `json:"startingDice,omitempty" doc:"Best first, with commas between."`
	Points       *int          `json:"points,omitempty" range:"0,99"`
	Refresh      rules.Refresh `json:"refresh,omitempty" enum:"by hand,after each fight"`
	Health       int           `json:"health,omitempty" range:"1,999"`
	Damage       *scene.Dice   `json:"damage,omitempty"`
	Ties         rules.Ties    `json:"ties,omitempty" enum:"adventurer,gm"`
}

func setHouseRules(t *turn, args houseArgs) error {
	house := rules.House{
		Traits:  splitAtCommas(args.Traits),
		Points:  args.Points,
		Refresh: args.Refresh,
		Health:  args.Health,
		Ties:    args.Ties,
	}
	if args.Damage != nil {
		if !args.Damage.Any() {
			return errors.New("an attack must do some damage, such as 1 or 1d6")
		}
		house.Damage = *args.Damage
	}
	for _, text := range splitAtCommas(args.StartingDice) {
		var die rules.Die
		if err := die.UnmarshalText([]byte(text)); err != nil {
			return err
		}
		house.StartingDice = append(house.StartingDice, die)
	}
	if house.Traits != nil {
		respellAgility(house.Traits)
		if err := checkTraits(house.Traits); err != nil {
			return err
		}
	}
	t.SetHouse(house)
	return nil
}

// splitAtCommas gives the items of a list, without those that are blank.
func splitAtCommas(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}
