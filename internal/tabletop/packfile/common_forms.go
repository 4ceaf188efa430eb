package packfile

// The fields and kinds that every game has.

import "slices"

// AttachedFields are those of [Tables.Attach].
var AttachedFields = []Field{
	Lines("tables", "Random tables to roll from it, one a line.").Naming("tables"),
	Line("picture", "The name of one of the table's pictures."),
}

// TablesKind is the form of a random table.
var TablesKind = Kind{Key: "tables", One: "random table", Many: "Random tables", Fields: []Field{
	Text("entries", "Paste a numbered list, with or without ranges such as 1-3. "+
		"An entry can hold dice such as 1d6, and another table as [[Name]]."),
	Text("text", "When to roll it."),
}}

var (
	saveDifficulty = Choice("save difficulty", "Normal, if left out.", "easy", "normal", "hard")
	lengthFields   = []Field{
		Line("rounds", "How long the condition lasts in a fight."),
		Line("minutes", "How long it lasts on the clock."),
	}
)

// ConditionsKind gives the form of a condition. save asks for the game's stat or Trait.
func ConditionsKind(save Field) Kind {
	effects := []Field{
		Text("text", "What it means. Players see it."),
		Choice("rolls", "All the creature's rolls.", "better", "worse"),
		Choice("attacks", "Its attacks.", "better", "worse"),
		Choice("defence", "Against attacks.", "better", "worse"),
		Line("damage", "A number or dice, after each of its turns."),
		Flag("loses turn", "It cannot act in a fight."),
	}
	save.Hint = "Rolled after each of its turns, to end it."
	fields := slices.Concat(effects, lengthFields, []Field{save, saveDifficulty})
	return Kind{Key: "conditions", One: "condition", Many: "Conditions", Fields: fields}
}

// SaveFields are those of anything that calls for a save or inflicts a condition.
func SaveFields(save Field, more ...Field) []Field {
	save.Hint = "What the target rolls to avoid it."
	inflicts := Line("inflicts", "A condition.").Naming("conditions")
	fields := slices.Concat([]Field{save, saveDifficulty, inflicts}, lengthFields, more)
	return Folded("A save or a condition", fields...)
}
