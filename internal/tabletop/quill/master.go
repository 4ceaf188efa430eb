package quill

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
	"github.com/rollbook/rollbook/internal/text/prose"
)

type callArgs struct {
	Who      scene.ID  `json:"who,omitempty" doc:"An Adventurer; everyone standing without one."`
	Trait    string    `json:"trait"`
	Die      rules.Die `json:"die" doc:"Pick a die, such as d10."`
	Modifier int       `json:"modifier,omitempty" range:"-20,20"`
	Why      string    `json:"why,omitempty"`
}

type awardArgs struct {
	Who    scene.ID `json:"who,omitempty" doc:"An Adventurer; everyone without one."`
	Points int      `json:"points" range:"-99,99"`
}

type bringArgs struct {
	NPC     string     `json:"npc" doc:"One in the pack, or any name."`
	Count   int        `json:"count,omitempty" range:"1,40"`
	Health  int        `json:"health,omitempty" range:"1,999"`
	Defence rules.Die  `json:"defence,omitempty"`
	Attack  rules.Die  `json:"attack,omitempty"`
	Against string     `json:"against,omitempty"`
	Damage  scene.Dice `json:"damage,omitempty"`
}

type npcArgs struct {
	NPC    scene.ID `json:"npc"`
	Target scene.ID `json:"target,omitempty" doc:"An Adventurer; drawn by lot without one."`
}

type setNPCArgs struct {
	NPC     scene.ID  `json:"npc"`
	Change  int       `json:"change,omitempty" range:"-999,999" doc:"Added to its health."`
	Place   int       `json:"place,omitempty" range:"1,99" doc:"Its place among the NPCs."`
	Defence rules.Die `json:"defence,omitempty"`
	Attack  rules.Die `json:"attack,omitempty"`
}

type setArgs struct {
	table.Actor
	MaxHealth int         `json:"maxHealth,omitempty" range:"1,999"`
	Trait     string      `json:"trait,omitempty"`
	Die       rules.Die   `json:"die,omitempty" doc:"The Trait's new die."`
	Skill     string      `json:"skill,omitempty"`
	Bonus     int         `json:"bonus,omitempty" range:"-20,20" doc:"The Skill's new bonus; 0 takes it away."`
	Phase     rules.Phase `json:"phase,omitempty" enum:"Before,After"`
	Seat      int         `json:"seat,omitempty" doc:"Who plays it."`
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

type idArgs struct {
	ID scene.ID `json:"id"`
}

type houseArgs struct {
	Traits       string        `json:"traits,omitempty" range:"0,300" doc:"With commas between."`
	StartingDice string        `json:"startingDice,omitempty" doc:"Best first, with commas between."`
	Points       *int          `json:"points,omitempty" range:"0,99"`
	Refresh      rules.Refresh `json:"refresh,omitempty" enum:"by hand,after each fight"`
	Health       int           `json:"health,omitempty" range:"1,999"`
	Damage       scene.Dice    `json:"damage,omitempty"`
	Ties         rules.Ties    `json:"ties,omitempty" enum:"adventurer,gm"`
}

var masterCommands = table.ForReferee(
	define("challenge", "Call a Challenge for one Adventurer or all.", func(t *turn, args callArgs) error {
		called := t.Adventurers.Where(func(a *rules.Adventurer) bool { return a.ID == args.Who || args.Who == 0 && !a.Fallen() })
		return each(called, func(a *rules.Adventurer) error {
			return t.Call(a, rules.Challenge{Trait: args.Trait, Die: args.Die, Modifier: args.Modifier, Why: args.Why})
		})
	}),
	define("award", "Award Adventure Points, or take them away.", func(t *turn, args awardArgs) error {
		return each(t.Adventurers.Where(func(a *rules.Adventurer) bool { return a.ID == args.Who || args.Who == 0 }), func(a *rules.Adventurer) error {
			t.Award(a, args.Points)
			return nil
		})
	}),
	define("refresh", "Refresh everyone's points and abilities.", func(t *turn, _ struct{}) error {
		t.Refresh()
		return nil
	}),
	define("bring", "Set out NPCs, from the pack or made on the spot.", func(t *turn, args bringArgs) error {
		n, _ := t.Pack.NPCs.Find("NPC", args.NPC)
		n.Name, n.Health, n.Against = cmp.Or(n.Name, args.NPC), cmp.Or(args.Health, n.Health, 5), cmp.Or(args.Against, n.Against, rules.Agility)
		n.Defence, n.Attack, n.Damage = cmp.Or(args.Defence, n.Defence, 8), cmp.Or(args.Attack, n.Attack, 8), cmp.Or(args.Damage, n.Damage, scene.D(4))
		return t.Bring(n, max(1, args.Count))
	}),
	define("start-fight", "Roll the d12, and everyone's initiative.", func(t *turn, _ struct{}) error { return t.StartFight() }),
	define("next-phase", "End the phase.", func(t *turn, _ struct{}) error { return t.inFight(t.NextPhase) }),
	define("end-fight", "End the fight.", func(t *turn, _ struct{}) error { return t.inFight(t.EndFight) }),
	define("menace", "Spend an NPC's Turn on an attack.", func(t *turn, args npcArgs) error {
		n, err := t.npc(args.NPC)
		if err != nil {
			return err
		}
		return t.Menace(n, t.Adventurers.Get(args.Target))
	}),
	define("npc-done", "End an NPC's Turn that was spent on anything else.", func(t *turn, args npcArgs) error {
		n, err := t.npc(args.NPC)
		if err != nil || !n.Due() {
			return errors.New("that NPC has no Turn to take")
		}
		n.Acted = true
		t.Say(scene.Neutral, "%s's Turn ends.", n.Name)
		return nil
	}),
	define("set-npc", "Change an NPC's health, dice or place in the order.", setNPC),
	forAdventurer("set", "Change a sheet.", set),
	forAdventurer("ability", "Give an ability or a spell, or take one away.", func(t *turn, a *rules.Adventurer, args abilityArgs) error {
		if a.Abilities = slices.DeleteFunc(a.Abilities, func(old rules.Ability) bool { return old.Is(args.Name) }); args.Bumps == "" {
			t.Say(scene.Neutral, "%s loses %s.", a.Name, args.Name)
			return nil
		}
		named := scene.Named{Name: args.Name, Text: args.Text}
		a.Abilities = append(a.Abilities, rules.Ability{Named: named, Bumps: args.Bumps, Steps: max(1, args.Steps), Trait: args.Trait, Uses: args.Uses, Spell: args.Spell})
		t.Say(scene.Good, "%s gains %s.", a.Name, args.Name)
		return nil
	}),
	define("remove", "Take an Adventurer, an NPC or a Challenge off the table.", remove),
	define("house-rules", "Set the house rules. Those left out are the pack's.", setHouse),
)

func each(list []*rules.Adventurer, do func(*rules.Adventurer) error) (err error) {
	if len(list) == 0 {
		return errors.New("there is no such Adventurer")
	}
	for _, a := range list {
		err = cmp.Or(err, do(a))
	}
	return err
}

func (t *turn) inFight(do func()) error {
	if !t.Fight.On() {
		return errors.New("there is no fight")
	}
	do()
	return nil
}

func setNPC(t *turn, args setNPCArgs) error {
	n, err := t.npc(args.NPC)
	if err != nil {
		return err
	}
	was := *n
	n.Health, n.Defence, n.Attack = max(0, n.Health+args.Change), cmp.Or(args.Defence, n.Defence), cmp.Or(args.Attack, n.Attack)
	if n.MaxHealth = max(n.MaxHealth, n.Health); args.Place > 0 && t.Fight.On() {
		t.Reorder(n, args.Place-1)
	} else {
		t.Whisper("%s has %d health, and attacks with a %v.", n.Name, n.Health, n.Attack)
	}
	if was.Fighting() != n.Fighting() {
		t.Say(scene.Neutral, "%s %s.", n.Name, prose.Either(n.Fighting(), "gets up again", "falls"))
	} else if was.Defence != n.Defence && !n.Waiting {
		t.Say(scene.Neutral, "%s now defends with a %v.", n.Name, n.Defence)
	}
	return nil
}

func set(t *turn, a *rules.Adventurer, args setArgs) (err error) {
	says := func(what string, to any) {
		t.Say(scene.Neutral, "The Game Master sets %s's %s to %v.", a.Name, what, to)
	}
	if args.MaxHealth != 0 {
		a.Health, a.MaxHealth = min(a.Health, args.MaxHealth), args.MaxHealth
		says("full health", a.MaxHealth)
	}
	if i := a.Traits.Index(args.Trait); args.Trait != "" && args.Die != 0 {
		if i < 0 {
			i, a.Traits = len(a.Traits), append(a.Traits, rules.Trait{Named: scene.Named{Name: args.Trait}})
		}
		a.Traits[i].Die = args.Die
		says(args.Trait, args.Die)
	}
	if args.Skill != "" {
		if a.Skills = slices.DeleteFunc(a.Skills, func(s rules.Skill) bool { return s.Is(args.Skill) }); args.Bonus != 0 {
			a.Skills = append(a.Skills, rules.Skill{Named: scene.Named{Name: args.Skill}, Bonus: args.Bonus})
		}
		says(args.Skill, args.Bonus)
	}
	if args.Phase != "" && t.Fight.On() {
		a.Phase = args.Phase
		says("phase", a.Phase)
	}
	if args.Seat != 0 {
		a.Seat, err = t.act.SeatFor(args.Seat)
		t.Say(scene.Neutral, "%s has a new player.", a.Name)
	}
	if len(t.Account) == 0 {
		return errors.New("that changes nothing")
	}
	return err
}

func remove(t *turn, args idArgs) error {
	a, n := t.Adventurers.Get(args.ID), t.NPCs.Get(args.ID)
	switch {
	case a != nil:
		t.Say(scene.Neutral, "%s is taken off the table.", a.Name)
	case n != nil && n.Waiting:
		t.Whisper("%s is put away.", n.Name)
	case n != nil:
		t.Say(scene.Neutral, "%s leaves the fight.", n.Name)
	case t.Challenges.Get(args.ID) != nil:
		t.Say(scene.Neutral, "The Game Master calls off a Challenge.")
	default:
		return errors.New("that is gone already")
	}
	t.Adventurers, t.NPCs = t.Adventurers.Without(args.ID), t.NPCs.Without(args.ID)
	t.Challenges = t.Challenges.Where(func(c *rules.Challenge) bool { return c.ID != args.ID && c.Who != args.ID })
	return nil
}

func listed(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func setHouse(t *turn, args houseArgs) (err error) {
	t.House = rules.House{Traits: listed(args.Traits), Points: args.Points, Refresh: args.Refresh, Health: args.Health, Damage: args.Damage, Ties: args.Ties}
	for _, text := range listed(args.StartingDice) {
		var die rules.Die
		if err := die.UnmarshalText([]byte(text)); err != nil {
			return err
		}
		t.House.StartingDice = append(t.House.StartingDice, die)
	}
	t.Say(scene.Neutral, "The Game Master sets the house rules.")
	if t.House.Traits != nil {
		t.House.Traits, err = traitsOf(t.House.Traits)
	}
	return err
}
