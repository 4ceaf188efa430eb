package quill

// The forms in which a Game Master writes the entries of a pack. They ask for every key that the pack's reader knows.

import (
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	pf "github.com/rollbook/rollbook/internal/tabletop/packfile"
)

var kinds = []pf.Kind{
	{Key: "npcs", One: "NPC", Many: "NPCs", Fields: npcForm},
	{Key: "callings", One: "calling", Many: "Callings", Fields: callingForm},
	pf.TablesKind,
	pf.ConditionsKind(saveTrait),
}

var saveTrait = pf.Line("save", "").Called("Save, with a Trait")

var npcForm = slices.Concat([]pf.Field{
	pf.Line("health", "1, if left out."),
	pf.Line("defence", "The Challenge die to hit it: d6."),
	pf.Line("attack", "The Challenge die to avoid it: d6."),
	pf.Line("against", "The Trait that avoids it. Agility, if left out."),
	pf.Line("damage", "Dice: 1d4."),
	pf.Text("text", "Its look, wants and tricks. Only you see it."),
}, pf.SaveFields(saveTrait), pf.AttachedFields)

var callingForm = []pf.Field{
	pf.Text("text", "Who they are."),
	pf.Lines("traits", "One a line, the best first."),
	pf.Pairs("skills", "One a line, with its bonus, as in Hiding: 2."),
	pf.Rows("abilities", "ability", abilityForm...),
}

var abilityForm = slices.Concat([]pf.Field{
	pf.Line("name", ""),
	pf.Choice("bumps", "The Adventurer's own die up, or the Challenge die down.", rules.OwnDie, rules.ChallengeDie),
	pf.Line("steps", "1, if left out."),
	pf.Line("trait", "The only one that it helps."),
	pf.Line("uses", "Between refreshes, if there is a limit."),
	pf.Flag("spell", "It is magic."),
	pf.Text("text", ""),
}, pf.SaveFields(saveTrait))
