package dice

import (
	"cmp"
	"slices"
)

// A roller walks the tree of an expression for one roll. After its first error it rolls no more dice, and the values
// that it gives mean nothing.
type roller struct {
	source    Source
	pools     []Pool // the record so far
	totalOnly bool   // nobody reads the record, so pools may be left out of it
	work      int    // the dice rolled so far, plus untilCost for each failed try of an until
	err       *Error
}

// untilCost is what a failed try of an until counts as, in dice. A try may work through a long expression that has few
// dice in it, and that must stop in time too.
const untilCost = 25

// check keeps an error, unless there is one already.
func (r *roller) check(at int, err error) {
	if err != nil && r.err == nil {
		r.err = errorAt(at, "%v", err)
	}
}

// value rolls a part of the expression.
func (r *roller) value(n node) number {
	switch n := n.(type) {
	case *constant:
		return n.value
	case *bracket:
		return r.value(n.inner)
	case *unary:
		return functions[n.name](r.value(n.operand))
	case *label:
		return r.label(n)
	case *binaryOp:
		left := r.value(n.left)
		right := r.value(n.right)
		value, err := n.op.apply(left, right)
		if err != nil {
			r.check(n.at, err)
			return whole(0)
		}
		return value
	case *until:
		return r.until(n)
	}
	return r.pool(n.(*pool))
}

// label rolls a labelled part, and gives the label to each pool in it that has none of its own.
func (r *roller) label(l *label) number {
	first := len(r.pools)
	value := r.value(l.inner)
	for i := first; i < len(r.pools); i++ {
		if r.pools[i].Label == "" {
			r.pools[i].Label = l.text
		}
	}
	return value
}

func (r *roller) until(u *until) number {
	for {
		first := len(r.pools)
		value := r.value(u.operand)
		if r.err != nil || u.passes(value) {
			return value
		}
		for i := first; i < len(r.pools); i++ {
			r.pools[i].Rerolled = true
		}
		r.work += untilCost
		if r.work >= maxDice/2 {
			r.err = errorAt(u.at, "the total did not pass after many tries; check that it can")
		}
	}
}

func (r *roller) pool(p *pool) number {
	pl := r.plan(p)
	switch {
	case r.err != nil:
		return whole(0)
	case p.isGroup():
		return r.group(p, pl)
	case pl.isSmall() && r.work < maxDice/2: // smallPool does not check the limit on dice
		return whole(r.smallPool(p, pl))
	}
	dice := make([]Die, 0, pl.count)
	for range pl.count {
		dice = append(dice, r.rollDie(p.at, pl.die))
	}
	dice = r.modify(p.at, dice, pl)
	total := r.sum(p.at, dice)
	if r.err != nil {
		return whole(0)
	}
	r.pools = append(r.pools, Pool{Expr: p.text, Dice: dice, Total: total.num})
	return total
}

// plan gives the pool's plan. It rolls the pool's arguments if they hold dice.
func (r *roller) plan(p *pool) *plan {
	if p.fixed != nil {
		return p.fixed
	}
	var args []number
	for _, arg := range p.arguments() {
		args = append(args, r.value(arg))
	}
	pl, err := p.resolve(args)
	if r.err == nil {
		r.err = err
	}
	return pl
}

// group rolls a group, whose members then go through the modifiers as dice do. See [plan.scaled] for fractions.
func (r *roller) group(p *pool, pl *plan) number {
	dice, memberScale := r.members(p)
	pl, totalScale, err := pl.scaled(memberScale)
	r.check(p.at, err)
	dice = r.modify(p.at, dice, pl)
	total := r.sum(p.at, dice)
	if r.err != nil {
		return whole(0)
	}
	if memberScale > 1 {
		total, _ = divide(total, whole(totalScale)) // it only gets smaller, so this cannot fail
		for i, d := range dice {
			dice[i].Face = floorQuotient(d.Face, memberScale)
			dice[i].Value = floorQuotient(d.Value, totalScale)
		}
	}
	r.pools = append(r.pools, Pool{Expr: p.text, Dice: dice, Total: total.floor()})
	return total
}

// members rolls the members of a group. It gives their totals as dice, multiplied by a scale that makes them all whole.
func (r *roller) members(p *pool) (dice []Die, scale int64) {
	totals := make([]number, len(p.members))
	scale = 1
	for i, member := range p.members {
		totals[i] = r.value(member)
		common, err := commonScale(scale, totals[i])
		r.check(p.at, err)
		scale = max(scale, common)
	}
	dice = make([]Die, len(totals))
	for i, total := range totals {
		scaled, err := multiply(total, whole(scale))
		r.check(p.at, err)
		dice[i] = Die{Face: scaled.num, Value: scaled.num}
	}
	return dice, scale
}

// sum adds up the dice that are neither dropped nor rerolled.
func (r *roller) sum(at int, dice []Die) number {
	total := whole(0)
	for i := range dice {
		if !dice[i].active() {
			continue
		}
		var err error
		total, err = checked(total.num + dice[i].Value)
		if err != nil {
			r.check(at, err)
			break
		}
	}
	return total
}

func (r *roller) rollDie(at int, d die) Die {
	r.work++
	if r.work > maxDice && r.err == nil {
		r.err = errorAt(at, "this roll needs more than 100,000 dice, which is the limit")
	}
	if r.err != nil {
		return Die{}
	}
	var index int
	if d.kind == tableDie {
		tens := r.source.Roll(6)
		units := r.source.Roll(6)
		index = 6*(tens-1) + units - 1
	} else {
		index = r.source.Roll(int(d.sides)) - 1
	}
	face := d.face(int64(index))
	return Die{Sides: d.sides, Face: face, Value: face}
}

// modify takes the dice through each of the plan's modifiers in turn.
func (r *roller) modify(at int, dice []Die, pl *plan) []Die {
	for _, m := range pl.modifiers {
		switch {
		case r.err != nil:
			return dice
		case m.kind.selects():
			markDropped(dice, m)
		case m.kind.rolls():
			out := make([]Die, 0, len(dice)+2)
			for _, d := range dice {
				out = append(out, d)
				out = r.rollAgain(at, out, pl.die, m)
			}
			dice = out
		default:
			convertAll(dice, m)
		}
	}
	return dice
}

// rollAgain explodes or rerolls the last of the dice, for as long as the modifier asks.
func (r *roller) rollAgain(at int, dice []Die, d die, m modifier) []Die {
	last := &dice[len(dice)-1]
	again := last.active() && m.matches(last.Value)
	for again && r.err == nil {
		if m.kind.rerolls() {
			last.Rerolled = true
		} else {
			last.Exploded = true
		}
		next := r.rollDie(at, d)
		if m.kind == compound {
			last.Face += next.Face
			last.Value += next.Face
		} else {
			next.Value -= m.kind.penalty()
			dice = append(dice, next)
			last = &dice[len(dice)-1]
		}
		again = m.kind.repeats() && m.matches(next.Face)
	}
	return dice
}

// convertAll applies a clamp or a count to the dice that are still in play.
func convertAll(dice []Die, m modifier) {
	for i := range dice {
		d := &dice[i]
		if !d.active() {
			continue
		}
		d.Value = m.convert(d.Value)
		if m.kind == count {
			d.Counted = true
		}
	}
}

// markDropped marks the dice that a keep or drop leaves out. It goes by rank, so ties never change how many that is.
func markDropped(dice []Die, m modifier) {
	ranked := make([]int, 0, 16) // indexes into dice; this many stay on the stack
	for i := range dice {
		if dice[i].active() {
			ranked = append(ranked, i)
		}
	}
	slices.SortFunc(ranked, func(a, b int) int {
		return cmp.Or(cmp.Compare(dice[a].Value, dice[b].Value), a-b)
	})
	from, to := m.kept(int64(len(ranked)))
	for rank, i := range ranked {
		dice[i].Dropped = int64(rank) < from || int64(rank) >= to
	}
}

// maxSmallPool is the most dice that [roller.smallPool] takes.
const maxSmallPool = 16

// isSmall reports if the plan is what most rolls are: a few plain dice, with at most one keep or drop.
func (pl *plan) isSmall() bool {
	if pl.count > maxSmallPool || pl.die.kind != plainDie || len(pl.modifiers) > 1 {
		return false
	}
	return len(pl.modifiers) == 0 || pl.modifiers[0].kind.selects()
}

// smallPool is a quick way to roll a small pool. It gives the same result as the general way, and allocates nothing
// unless the dice are recorded.
//
// Each die is packed into one key, face·maxSmallPool + position, so that sorting the keys ranks the dice by face and
// breaks ties by position. The sort is an insertion sort that carries each new key through the whole list, leaving the
// smaller of each pair behind. min and max compile to no branch, and a branch on random dice is mispredicted often.
func (r *roller) smallPool(p *pool, pl *plan) (total int64) {
	var keys [maxSmallPool]int64
	for position := range pl.count {
		face := int64(r.source.Roll(int(pl.die.sides)))
		key := face*maxSmallPool + position
		for i := range position {
			other := keys[i]
			keys[i] = min(other, key)
			key = max(other, key)
		}
		keys[position] = key
	}
	r.work += int(pl.count)

	from, to := int64(0), pl.count
	if len(pl.modifiers) == 1 {
		from, to = pl.modifiers[0].kept(pl.count)
	}
	for _, key := range keys[from:to] {
		total += key / maxSmallPool
	}
	if r.totalOnly {
		return total
	}

	dice := make([]Die, pl.count)
	for rank, key := range keys[:pl.count] {
		d := &dice[key%maxSmallPool]
		d.Sides = pl.die.sides
		d.Face = key / maxSmallPool
		d.Value = d.Face
		d.Dropped = int64(rank) < from || int64(rank) >= to
	}
	r.pools = append(r.pools, Pool{Expr: p.text, Dice: dice, Total: total})
	return total
}
