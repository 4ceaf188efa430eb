package glog

// The forms in which a referee writes the entries of a pack. They ask for every key that the pack's reader knows.

import (
	"slices"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	pf "github.com/rollbook/rollbook/internal/tabletop/packfile"
)

type formFields = []pf.Field

var kinds = []pf.Kind{
	{Key: "monsters", One: "monster", Many: "Monsters", Fields: monsterForm},
	{Key: "spells", One: "spell", Many: "Spells", Fields: spellForm},
	{Key: "items", One: "item", Many: "Items", Fields: itemForm},
	{Key: "classes", One: "class", Many: "Classes", Fields: classForm},
	pf.TablesKind,
	pf.ConditionsKind(saveStat),
	{Key: "dungeons", One: "dungeon", Many: "Dungeons and rooms", Fields: dungeonForm, Numbered: &roomsForm},
	{Key: "hexes", One: "keyed hex", Many: "Keyed hexes", Fields: hexForm, NameLabel: "Where", NameHint: hexHint},
	{Key: "encounters", One: "table of encounters", Many: "Encounters", Fields: encountersForm, IsList: true},
	{Key: "terrains", One: "terrain", Many: "Terrains", Fields: terrainForm},
	{Key: "carousing", One: "way to carouse", Many: "Carousing", Fields: revelForm},
}

var (
	saveStat   = pf.Choice("save", "", rules.Stats...)
	saveInputs = pf.SaveFields(saveStat, pf.Flag("save halves", "A success takes half the damage of a spell or use."))

	monstersInput   = pf.Lines("monsters", "One kind a line, with a number or dice: 1d4 Rat.").Naming("monsters")
	encountersInput = pf.Line("encounters", "Its table of encounters.").Naming("encounters")
	skillsInput     = pf.Lines("skills", "One a line.")
	spellsInput     = pf.Lines("spells", "One a line.").Naming("spells")
)

func itemsInput(key string) pf.Field {
	return pf.Lines(key, "One a line, perhaps after a number or dice: 3 Torch.").Naming("items")
}

var monsterForm = slices.Concat(formFields{
	pf.Line("hp", "A number, dice or hit dice: 2d4, 3 HD.").Called("HP"),
	pf.Line("armor", "A number."),
	pf.Choice("hit", "Normal, if left out.", rules.Difficulties...).Called("To hit it"),
	pf.Line("attacks a turn", "1, if left out."),
	pf.Line("saves", "What it adds to a save. 5, if left out."),
	pf.Text("text", "Its look, wants and tricks. Only you see it."),
	pf.Rows("attacks", "attack", attackForm...),
	pf.Lines("immune", "Conditions, one a line.").Naming("conditions").Called("Immune to"),
}, pf.AttachedFields)

var attackForm = slices.Concat(formFields{
	pf.Line("name", ""),
	pf.Line("damage", "A number or dice."),
	pf.Choice("dodge", "Normal, if left out.", rules.Difficulties...).Called("To avoid it"),
	pf.Choice("resist", "Dexterity, if left out.", rules.Stats...).Called("Avoided with"),
	pf.Choice("targets", "One, if left out. With none, nobody rolls.", "all", "none"),
	pf.Line("times", "2 for two claws. 1, if left out."),
	pf.Line("recharge", "Once used, it comes back on so many in 6."),
	pf.Line("drains", "Such as 2 Fortitude. A save avoids it."),
	pf.Flag("ranged", "A pole is no help against it."),
	pf.Text("text", "Players see it before they roll."),
}, saveInputs)

var spellForm = slices.Concat(formFields{
	pf.Text("text", "[dice], [sum] and arithmetic such as [dice * 2] are filled in."),
	pf.Line("damage", "Such as [sum] or [dice]d6."),
	pf.Line("heals", "Such as [sum]."),
	pf.Line("targets", "Such as [dice], or all. 1, if left out."),
	pf.Lines("school", "One a line.").Called("Schools"),
	pf.Flag("sigil", "It can bear a Sigil."),
}, saveInputs)

var itemForm = formFields{
	pf.Text("text", "What it is or does."),
	pf.Choice("worth", "Mundane, if left out.", rules.Worths...),
	pf.Choice("common", "Players see what is on open sale.", "yes", "no").Called("On open sale"),
	pf.Choice("weapon", "", rules.Weapons...),
	pf.Line("heals", "Dice. Using it uses it up."),
	pf.Flag("small", "Three stack in a slot."),
	pf.Flag("armor", "A piece that is worn."),
	pf.Flag("shield", "Armor that takes a hand."),
	pf.Flag("torch", "It is lit for light."),
	pf.Flag("ration", "It is eaten at a rest."),
	pf.Flag("tool", "It lets an ally stabilize the dying."),
}

func grantsForm(itemsKey string) formFields {
	return formFields{
		itemsInput(itemsKey),
		skillsInput,
		spellsInput,
		pf.Line("random spells", "How many are drawn."),
		pf.Lines("school", "Those that random spells come from, one a line.").Called("Schools"),
	}
}

var grantsInput = pf.Group("grants", "", grantsForm("items")...).Called("What it grants")

var classForm = slices.Concat(
	formFields{pf.Text("text", "Who they are.")},
	grantsForm("equipment"),
	formFields{
		choicesInput,
		pf.Group("templates", "", templateInput("a"), templateInput("b"), templateInput("c"), templateInput("d")),
	},
)

func templateInput(letter string) pf.Field {
	field := pf.Rows(letter, "ability", slices.Concat(abilityForm, pf.Folded("Choices", choicesInput))...)
	return field.Called("Template " + field.Label)
}

var choicesInput = pf.Rows("choices", "choice",
	pf.Line("name", ""),
	pf.Line("pick", "How many. 1, if left out."),
	pf.Text("text", ""),
	skillsInput.Called("Skills to pick from"),
	itemsInput("items").Called("Items to pick from"),
	spellsInput.Called("Spells to pick from"),
	pf.Rows("abilities", "ability", abilityForm...).Called("Abilities to pick from"),
)

var abilityForm = slices.Concat(
	formFields{
		pf.Line("name", ""),
		pf.Line("uses", "How often, if there is a limit."),
		pf.Choice("per", "Day, if left out.", "day", "fight"),
		pf.Text("text", "An ability can be only this."),
		pf.Flag("reaction", "It is used out of turn."),
	},
	pf.Folded("It helps rolls",
		pf.Ticks("on", "", rules.Rolls...).Called("The rolls"),
		pf.Line("bonus", "A number."),
		pf.Line("dice", "Bonus dice: 1d4."),
		pf.Line("when", "Such as: against the dead."),
		pf.Flag("per template", "The bonus, armor or miss damage counts once for each template."),
		pf.Flag("easier", "One step easier."),
		pf.Flag("advantage", ""),
	),
	pf.Folded("Attacks, armor and Spell Dice",
		pf.Line("extra attacks", "In each turn."),
		pf.Choice("attack with", "When higher than Dexterity.", rules.Stats...),
		pf.Line("weapon die", "Steps larger: 1 makes a d6 a d8."),
		pf.Line("miss damage", "A number that a miss still does."),
		pf.Line("armor", "Always there."),
		pf.Line("spell dice", "How many are gained."),
	),
	pf.Folded("A use heals or harms",
		pf.Line("heals", "Dice."),
		pf.Line("damage", "Dice, for each target."),
		pf.Line("targets", "A number, or all."),
	),
	saveInputs,
	pf.Folded("Items, skills and spells", grantsInput),
)

var dungeonForm = slices.Concat(formFields{pf.Text("text", ""), encountersInput}, pf.AttachedFields)

// placeForm is what rooms and keyed hexes share.
var placeForm = slices.Concat(formFields{
	pf.Line("name", "Only you see it."),
	pf.Line("title", "What players see."),
	pf.Text("read", "What you can read out, or show.").Called("To read out"),
	pf.Text("notes", "What only you know."),
	monstersInput,
	pf.Flag("surprise", "The monsters act first."),
	itemsInput("loot"),
}, pf.AttachedFields)

var roomsForm = pf.Rows("rooms", "room", slices.Concat(placeForm, formFields{
	pf.PartNumbers("exits", "The numbers of rooms: 2, 3. Those that are not written yet are added, empty."),
})...)

const hexHint = "Hexes east, then south-east, of where the party begins: 1,-1."

var hexForm = slices.Concat(placeForm, formFields{
	pf.Line("terrain", "Drawn, if left out.").Naming("terrains"),
	pf.Line("dungeon", "One that is entered here.").Naming("dungeons"),
})

var encountersForm = formFields{pf.Rows("entries", "encounter", pf.Text("text", ""), monstersInput)}

var terrainForm = formFields{pf.Line("mark", "One character, for the map."), encountersInput, pf.Text("text", "")}

var revelForm = formFields{
	pf.Text("text", ""),
	pf.Choice("costs", "Mundane, if left out.", rules.Worths...),
	pf.Line("needs", "The find that opens it.").Naming("items"),
	pf.Choice("uses up", "Whether the find is then gone.", "yes", "no"),
	pf.Lines("results", "One a line. One is drawn."),
	pf.Flag("follower", "It gains a Follower."),
	grantsInput,
}
