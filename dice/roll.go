package dice

import (
	"fmt"
	"strings"
)

// A Roll is the result of rolling an expression, with every die that went into it.
type Roll struct {
	Total int64  `json:"total"`
	Pools []Pool `json:"pools"` // in the order in which they were finished
}

// Abridged gives the roll with no more than so many of its dice. A pool that loses some says so in its label.
func (r Roll) Abridged(dice int) Roll {
	short := Roll{Total: r.Total, Pools: []Pool{}}
	room := dice
	for _, pool := range r.Pools {
		if len(pool.Dice) > room {
			pool.Label = fmt.Sprintf("and %d more", len(pool.Dice)-room)
			pool.Dice = pool.Dice[:room]
		}
		short.Pools = append(short.Pools, pool)
		room -= len(pool.Dice) + 1 // a pool takes room itself, so that many empty ones are cut short too
		if room < 0 {
			break
		}
	}
	return short
}

// A Pool is one set of dice in a roll, such as "4d6kh3", or the members of a group.
type Pool struct {
	Expr  string `json:"expr"`
	Label string `json:"label,omitempty"`
	Dice  []Die  `json:"dice"`
	Total int64  `json:"total"`
	// Rerolled marks a pool whose total did not pass an "until".
	Rerolled bool `json:"rerolled,omitempty"`
}

// A Die is one die of a pool, or one member of a group.
type Die struct {
	Sides int64 `json:"sides"` // 0 for a member of a group
	Face  int64 `json:"face"`  // what it showed; for a compounded die, the sum of its rolls
	Value int64 `json:"value"` // what it is worth once clamped, penetrated or counted

	Dropped  bool `json:"dropped,omitempty"`
	Rerolled bool `json:"rerolled,omitempty"` // the die after it took its place
	Exploded bool `json:"exploded,omitempty"`
	Counted  bool `json:"counted,omitempty"` // Value is 1 for a success, -1 for a failure, or 0
}

// Note says in a word or two what became of the die, or gives "" if nothing did.
func (d Die) Note() string {
	var words []string
	switch {
	case d.Counted && d.Value > 0:
		words = append(words, "success")
	case d.Counted && d.Value < 0:
		words = append(words, "failure")
	case !d.Counted && d.Value != d.Face:
		words = append(words, fmt.Sprint("as ", d.Value))
	}
	if d.Exploded {
		words = append(words, "exploded")
	}
	if d.Rerolled {
		words = append(words, "rerolled")
	}
	if d.Dropped {
		words = append(words, "dropped")
	}
	return strings.Join(words, " and ")
}

// active reports if the die still counts towards its pool.
func (d Die) active() bool { return !d.Dropped && !d.Rerolled }

// Roll rolls the expression. It fails if the dice lead to a division by zero, or past a limit.
func (e *Expr) Roll(source Source) (Roll, error) {
	r := roller{source: source, pools: []Pool{}}
	total := r.value(e.root)
	if r.err != nil {
		return Roll{}, r.err.in(e.source)
	}
	return Roll{Total: total.floor(), Pools: r.pools}, nil
}

// Total is [Expr.Roll] without the record of the dice, and is quicker.
func (e *Expr) Total(source Source) (int64, error) {
	r := roller{source: source, totalOnly: true}
	total := r.value(e.root)
	if r.err != nil {
		return 0, r.err.in(e.source)
	}
	return total.floor(), nil
}
