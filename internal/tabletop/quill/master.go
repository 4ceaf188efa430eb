package quill

import (
	"cmp"
	"errors"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// masterCommands are the Game Master's.
var masterCommands = table.ForReferee(
	define("challenge", "Call a Challenge for one Adventurer or all.", callChallenge),
	define("award", "Award Adventure Points, or take them away.", award),
	define("refresh", "Refresh everyone's points and abilities.", refresh),
	define("bring", "Set out NPCs, from the pack or made on the spot.", bring),
	define("show", "Show the players a scene. With no title and no text, take it away.", show),
	define("call-initiative", "Start a fight: show the NPCs, roll the d12, and wait for each roll.", callInitiative),
	define("start-fight", "Start a fight: roll the d12, and everyone's initiative.", startFight),
	forAdventurer("modify-initiative", "Set the modifier for an initiative roll to come.", modifyInitiative),
	define("roll-initiative", "Roll initiative for everyone who has yet to.", rollInitiative),
	define("hurt", "Do damage to Adventurers and NPCs.", hurt),
	define("heal", "Heal Adventurers and NPCs.", heal),
	define("next-phase", "End the phase.", nextPhase),
	define("end-fight", "End the fight.", endFight),
	define("menace", "Spend an NPC's Turn on an attack.", menace),
	define("npc-done", "End an NPC's Turn that was spent on anything else.", endNPCTurn),
	define("set-npc", "Change an NPC's health, dice or place in the order.", setNPC),
	forAdventurer("set", "Change a sheet.", setSheet),
	forAdventurer("ability", "Give an ability or a spell, or take one away.", setAbility),
	define("remove", "Take an Adventurer, an NPC or a Challenge off the table.", remove),
	define("house-rules", "Set the house rules. Those left out or equal to the pack's follow the pack.", setHouseRules),
)

// oneOrAll gives the Adventurer with an id, or all of a group if the id is 0. It refuses to give nobody.
func (t *turn) oneOrAll(id scene.ID, group []*rules.Adventurer) ([]*rules.Adventurer, error) {
	if id != 0 {
		group = t.Adventurers.Where(func(a *rules.Adventurer) bool { return a.ID == id })
	}
	if len(group) == 0 {
		return nil, errors.New("there is no such Adventurer")
	}
	return group, nil
}

type callArgs struct {
	Who      scene.ID  `json:"who,omitempty" doc:"An Adventurer; everyone standing without one."`
	Trait    string    `json:"trait"`
	Die      rules.Die `json:"die" doc:"Pick a die, such as d10."`
	Modifier int       `json:"modifier,omitempty" range:"-20,20"`
	Why      string    `json:"why,omitempty"`
	Inflicts string    `json:"inflicts,omitempty" doc:"The condition that a failure gives."`
}

func callChallenge(t *turn, args callArgs) error {
	standing := t.Adventurers.Where(func(a *rules.Adventurer) bool { return !a.Fallen() })
	called, err := t.oneOrAll(args.Who, standing)
	if err != nil {
		return err
	}
	challenge := rules.Challenge{Trait: args.Trait, Die: args.Die, Modifier: args.Modifier, Why: args.Why}
	challenge.Threat.Inflicts = args.Inflicts
	for _, a := range called {
		if err := t.Call(a, challenge); err != nil {
			return err
		}
	}
	return nil
}

type awardArgs struct {
	Who    scene.ID `json:"who,omitempty" doc:"An Adventurer; everyone without one."`
	Points int      `json:"points" range:"-99,99"`
}

func award(t *turn, args awardArgs) error {
	awarded, err := t.oneOrAll(args.Who, t.Adventurers)
	if err != nil {
		return err
	}
	for _, a := range awarded {
		t.Award(a, args.Points)
	}
	return nil
}

func refresh(t *turn, _ struct{}) error {
	t.Refresh()
	return nil
}

type bringArgs struct {
	NPC     string      `json:"npc" doc:"One in the pack, or any name."`
	Count   int         `json:"count,omitempty" range:"1,40"`
	Health  int         `json:"health,omitempty" range:"1,999"`
	Defence rules.Die   `json:"defence,omitempty"`
	Attack  rules.Die   `json:"attack,omitempty"`
	Against string      `json:"against,omitempty"`
	Damage  *scene.Dice `json:"damage,omitempty"`
}

// bring takes each number from the arguments, or else from the pack, or else from an ordinary NPC.
func bring(t *turn, args bringArgs) error {
	npc, err := t.Content().NPCs.Find("NPC", args.NPC) // one that is not in the pack starts blank
	npc.Name = cmp.Or(npc.Name, args.NPC)
	npc.Health = cmp.Or(args.Health, npc.Health, 5)
	npc.Against = cmp.Or(args.Against, npc.Against, rules.Agility)
	npc.Defence = cmp.Or(args.Defence, npc.Defence, 8)
	npc.Attack = cmp.Or(args.Attack, npc.Attack, 8)
	if err != nil {
		npc.Damage = scene.D(4)
	}
	if args.Damage != nil {
		npc.Damage = *args.Damage // which can be 0
	}
	return t.Bring(npc, max(1, args.Count))
}

type showArgs struct {
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty" range:"0,2000"`
}

func show(t *turn, args showArgs) error {
	t.ShowScene(scene.Named{Name: args.Title, Text: args.Text})
	return nil
}

var errNoFight = errors.New("there is no fight")

func nextPhase(t *turn, _ struct{}) error {
	if !t.Fight.On() {
		return errNoFight
	}
	t.NextPhase()
	return nil
}

func endFight(t *turn, _ struct{}) error {
	if !t.Fight.On() {
		return errNoFight
	}
	t.EndFight()
	return nil
}

type npcArgs struct {
	NPC    scene.ID `json:"npc"`
	Target scene.ID `json:"target,omitempty" doc:"An Adventurer; drawn by lot without one."`
}

func menace(t *turn, args npcArgs) error {
	npc, err := t.npc(args.NPC)
	if err != nil {
		return err
	}
	target := t.Adventurers.Get(args.Target)
	if target == nil && args.Target != 0 {
		return errNoAdventurer
	}
	return t.Menace(npc, target)
}

func endNPCTurn(t *turn, args npcArgs) error {
	npc, err := t.npc(args.NPC)
	if err != nil || !npc.Due() {
		return errors.New("that NPC has no Turn to take")
	}
	npc.Acted = true
	t.Say(scene.Neutral, "%s's Turn ends.", npc.Name)
	return nil
}

type idArgs struct {
	ID scene.ID `json:"id"`
}

func remove(t *turn, args idArgs) error {
	a := t.Adventurers.Get(args.ID)
	npc := t.NPCs.Get(args.ID)
	switch {
	case a != nil:
		t.Say(scene.Neutral, "%s is taken off the table.", a.Name)
	case npc != nil && npc.Waiting:
		t.Whisper("%s is put away.", npc.Name)
	case npc != nil:
		t.Say(scene.Neutral, "%s leaves the fight.", npc.Name)
	case t.Challenges.Get(args.ID) != nil:
		t.Say(scene.Neutral, "The Game Master calls off a Challenge.")
	default:
		return errors.New("that is gone already")
	}
	t.Adventurers = t.Adventurers.Without(args.ID)
	t.NPCs = t.NPCs.Without(args.ID)
	t.Challenges = t.Challenges.Where(func(c *rules.Challenge) bool { return c.ID != args.ID && c.Who != args.ID })
	return nil
}
