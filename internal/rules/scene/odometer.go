package scene

// An Odometer runs a step of play once for every way that its dice can fall, which is how all odds are found.
//
// It is a depth-first search that needs no help from the rules, because it starts the step afresh for each path. Each
// die is a fork, and the odometer keeps the list of ways that the last run took. The next run takes the same ways, up
// to the last fork that has one left; there it takes the next way, and at each fork after that the first. So the list
// counts up as the wheels of an odometer do. The step must depend on nothing but its dice.
//
// The zero Odometer is ready to use.
type Odometer struct {
	forks  []fork  // the path of the current run
	depth  int     // how many of the forks the run has passed
	chance float64 // of the ways that the run has taken
}

// A fork is a point at which a step can go several ways. They are counted from 0.
type fork struct{ taken, ways int }

// Run runs step once for each way, and after each tells visit its chance. Neither can call Run.
func (o *Odometer) Run(step func(), visit func(chance float64)) {
	for {
		o.depth = 0
		o.chance = 1
		step()
		visit(o.chance)
		if !o.advance() {
			return
		}
	}
}

// advance sets the path for the next run, and reports if there is one.
func (o *Odometer) advance() bool {
	o.forks = o.forks[:o.depth]
	for len(o.forks) > 0 {
		last := &o.forks[len(o.forks)-1]
		if last.taken != last.ways-1 {
			last.taken++
			return true
		}
		o.forks = o.forks[:len(o.forks)-1]
	}
	return false
}

// Stop leaves the other ways untaken. Only visit can call it.
func (o *Odometer) Stop() { o.depth = 0 }

// Fork gives the way that this run takes, from 0. The caller must Weigh it.
func (o *Odometer) Fork(ways int) int {
	if o.depth == len(o.forks) {
		o.forks = append(o.forks, fork{ways: ways})
	}
	o.depth++
	return o.forks[o.depth-1].taken
}

// Weigh tells the odometer the chance of the way that was just taken.
func (o *Odometer) Weigh(chance float64) { o.chance *= chance }

// Roll gives the face that this run takes.
func (o *Odometer) Roll(sides int) int {
	o.Weigh(1 / float64(sides))
	return o.Fork(sides) + 1
}

// ChanceOf gives the chance that a step reports true.
func ChanceOf(step func(*Scene) bool) (total float64) {
	var o Odometer
	sc := &Scene{Dice: &o, Quiet: true}
	happened := false
	o.Run(func() { happened = step(sc) }, func(chance float64) {
		if happened {
			total += chance
		}
	})
	return total
}
