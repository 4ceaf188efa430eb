package dice

import (
	"cmp"
	"fmt"
	"slices"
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
	for _, pool := range r.Pools {
		if left := len(pool.Dice) - dice; left > 0 {
			pool.Dice, pool.Label = pool.Dice[:dice], fmt.Sprintf("and %d more", left)
		}
		if short.Pools, dice = append(short.Pools, pool), dice-len(pool.Dice)-1; dice < 0 {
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
	for i, happened := range [...]bool{d.Exploded, d.Rerolled, d.Dropped} {
		if happened {
			words = append(words, [...]string{"exploded", "rerolled", "dropped"}[i])
		}
	}
	return strings.Join(words, " and ")
}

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
	r := roller{source: source, quiet: true}
	total := r.value(e.root)
	if r.err != nil {
		return 0, r.err.in(e.source)
	}
	return total.floor(), nil
}

// A roller keeps its first error and rolls no more after it.
type roller struct {
	source Source
	pools  []Pool
	quiet  bool // the pools may be left out
	work   int
	err    *Error
}

func (r *roller) check(at int, err error) {
	if err != nil && r.err == nil {
		r.err = errorAt(at, "%v", err)
	}
}

func (r *roller) value(n node) number {
	switch n := n.(type) {
	case *constant:
		return n.value
	case *bracket:
		return r.value(n.inner)
	case *unary:
		return functions[n.name](r.value(n.operand))
	case *label:
		first := len(r.pools)
		value := r.value(n.inner)
		for i := first; i < len(r.pools); i++ {
			r.pools[i].Label = cmp.Or(r.pools[i].Label, n.text)
		}
		return value
	case *binaryOp:
		value, err := n.op.apply(r.value(n.left), r.value(n.right))
		if r.check(n.at, err); err != nil {
			return whole(0)
		}
		return value
	case *until:
		return r.until(n)
	}
	return r.pool(n.(*pool))
}

func (r *roller) until(u *until) number {
	for {
		first := len(r.pools)
		value := r.value(u.operand)
		if r.err != nil || u.test.holds(value.compare(u.target)) {
			return value
		}
		for i := first; i < len(r.pools); i++ {
			r.pools[i].Rerolled = true
		}
		// Each try is charged for the length of the longest expression, so that one with few dice stops in time too.
		if r.work += 25; r.work >= maxDice/2 {
			r.err = errorAt(u.at, "the total did not pass after many tries; check that it can")
		}
	}
}

func (r *roller) pool(p *pool) number {
	pl := r.plan(p)
	if r.err != nil {
		return whole(0)
	}
	if p.members == nil && pl.handful() && r.work < maxDice/2 {
		return whole(r.handful(p, pl))
	}
	var dice []Die
	memberScale, totalScale := int64(1), int64(1)
	if p.members == nil {
		dice = make([]Die, 0, pl.count)
		for range pl.count {
			dice = append(dice, r.throw(p.at, pl.die))
		}
	} else {
		var err error
		dice, memberScale = r.members(p)
		pl, totalScale, err = pl.scaled(memberScale)
		r.check(p.at, err)
	}
	for _, m := range pl.modifiers {
		dice = r.modify(p.at, dice, pl.die, m)
	}
	total := whole(0)
	for i := range dice {
		if d := &dice[i]; d.active() && r.err == nil {
			var err error
			total, err = checked(total.num + d.Value)
			r.check(p.at, err)
		}
	}
	if r.err != nil {
		return whole(0)
	}
	if memberScale > 1 {
		total, _ = divide(total, whole(totalScale)) // cannot grow
		for i, d := range dice {
			dice[i].Face, dice[i].Value = number{d.Face, memberScale}.floor(), number{d.Value, totalScale}.floor()
		}
	}
	r.pools = append(r.pools, Pool{Expr: p.text, Dice: dice, Total: total.floor()})
	return total
}

// maxHandful is the most dice in a handful.
const maxHandful = 16

// handful reports if the plan is what most rolls are: a few plain dice, of which some may be dropped.
func (pl *plan) handful() bool {
	return pl.count <= maxHandful && pl.die.kind == plainDie && (len(pl.modifiers) == 0 || len(pl.modifiers) == 1 && pl.modifiers[0].kind.selects())
}

// handful ranks the dice as they fall, with no branch for the processor to guess wrong.
func (r *roller) handful(p *pool, pl *plan) (total int64) {
	var ranked [maxHandful]int64 // each is a face, times maxHandful, plus its place
	for i := range pl.count {
		next := int64(r.source.Roll(int(pl.die.sides)))*maxHandful + i
		for j := range i {
			ranked[j], next = min(ranked[j], next), max(ranked[j], next)
		}
		ranked[i] = next
	}
	r.work += int(pl.count)
	from, to := int64(0), pl.count
	if len(pl.modifiers) == 1 {
		from, to = pl.modifiers[0].kept(pl.count)
	}
	for _, die := range ranked[from:to] {
		total += die / maxHandful
	}
	if !r.quiet {
		dice := make([]Die, pl.count)
		for rank, die := range ranked[:pl.count] {
			d := &dice[die%maxHandful]
			d.Sides, d.Face, d.Value, d.Dropped = pl.die.sides, die/maxHandful, die/maxHandful, int64(rank) < from || int64(rank) >= to
		}
		r.pools = append(r.pools, Pool{Expr: p.text, Dice: dice, Total: total})
	}
	return total
}

func (r *roller) plan(p *pool) *plan {
	if p.fixed != nil {
		return p.fixed
	}
	var args []number
	for _, arg := range p.arguments() {
		args = append(args, r.value(arg))
	}
	pl, err := p.resolve(args)
	r.err = cmp.Or(r.err, err)
	return pl
}

// members rolls a group, and gives its totals as dice, multiplied by the scale that makes them all whole.
func (r *roller) members(p *pool) ([]Die, int64) {
	totals, scale := make([]number, len(p.members)), int64(1)
	for i, member := range p.members {
		totals[i] = r.value(member)
		next, err := commonScale(scale, totals[i])
		r.check(p.at, err)
		scale = max(scale, next)
	}
	dice := make([]Die, len(totals))
	for i, total := range totals {
		scaled, err := multiply(total, whole(scale))
		r.check(p.at, err)
		dice[i] = Die{Face: scaled.num, Value: scaled.num}
	}
	return dice, scale
}

func (r *roller) throw(at int, d die) Die {
	if r.work++; r.work > maxDice && r.err == nil {
		r.err = errorAt(at, "this roll needs more than 100,000 dice, which is the limit")
	}
	var index int
	switch {
	case r.err != nil:
	case d.kind == tableDie:
		index = 6*(r.source.Roll(6)-1) + r.source.Roll(6) - 1
	default:
		index = r.source.Roll(int(d.sides)) - 1
	}
	face := d.face(int64(index))
	return Die{Sides: d.sides, Face: face, Value: face}
}

func (r *roller) modify(at int, dice []Die, d die, m modifier) []Die {
	switch {
	case r.err != nil:
	case m.kind.selects():
		drop(dice, m)
	case m.kind.rolls():
		out := make([]Die, 0, len(dice)+2)
		for _, first := range dice {
			out = r.rollOn(at, append(out, first), d, m)
		}
		return out
	default:
		for i := range dice {
			if dice[i].active() {
				dice[i].Value, dice[i].Counted = m.convert(dice[i].Value), dice[i].Counted || m.kind == count
			}
		}
	}
	return dice
}

// rollOn explodes or rerolls the last of the dice, for as long as the modifier asks.
func (r *roller) rollOn(at int, dice []Die, d die, m modifier) []Die {
	again := dice[len(dice)-1].active() && m.matches(dice[len(dice)-1].Value)
	for again && r.err == nil {
		last, next := &dice[len(dice)-1], r.throw(at, d)
		again = m.kind.repeats() && m.matches(next.Face)
		if m.kind.rerolls() {
			last.Rerolled = true
		} else {
			last.Exploded = true
		}
		switch m.kind {
		case compound:
			last.Face, last.Value = last.Face+next.Face, last.Value+next.Face
			continue
		case penetrate:
			next.Value--
		}
		dice = append(dice, next)
	}
	return dice
}

// drop marks the dice that a keep or drop leaves out. It goes by rank, so ties never change how many that is.
func drop(dice []Die, m modifier) {
	var few [16]int
	ranked := few[:0]
	for i := range dice {
		if dice[i].active() {
			ranked = append(ranked, i)
		}
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(dice[a].Value, dice[b].Value), a-b) })
	from, to := m.kept(int64(len(ranked)))
	for rank, i := range ranked {
		dice[i].Dropped = int64(rank) < from || int64(rank) >= to
	}
}
