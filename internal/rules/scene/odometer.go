package scene

// An Odometer takes a step of play down every way that it can go, which is how all odds are found. The step is run
// again and again, and each time the last fork that has a way left takes it. The zero Odometer is ready to use.
type Odometer struct {
	forks  []fork
	depth  int
	chance float64
}

type fork struct{ taken, ways int }

// Run runs step once for each way, and after each tells visit its chance. Neither can call Run.
func (o *Odometer) Run(step func(), visit func(chance float64)) {
	for {
		o.depth, o.chance = 0, 1
		step()
		visit(o.chance)
		o.forks = o.forks[:o.depth]
		for len(o.forks) > 0 && o.forks[len(o.forks)-1].taken == o.forks[len(o.forks)-1].ways-1 {
			o.forks = o.forks[:len(o.forks)-1]
		}
		if len(o.forks) == 0 {
			return
		}
		o.forks[len(o.forks)-1].taken++
	}
}

// Stop leaves the other ways untaken. Only visit can call it.
func (o *Odometer) Stop() { o.depth = 0 }

// Fork gives the way that this run takes, from 0. The caller must Weigh it.
func (o *Odometer) Fork(ways int) int {
	if o.depth == len(o.forks) {
		o.forks = append(o.forks, fork{0, ways})
	}
	o.depth++
	return o.forks[o.depth-1].taken
}

// Weigh gives the chance of the way just taken.
func (o *Odometer) Weigh(chance float64) { o.chance *= chance }

// Roll gives the face that this run takes.
func (o *Odometer) Roll(sides int) int {
	o.Weigh(1 / float64(sides))
	return o.Fork(sides) + 1
}

// ChanceOf gives the chance that a step reports true.
func ChanceOf(step func(*Scene) bool) (total float64) {
	var o Odometer
	sc, happened := &Scene{Dice: &o, Quiet: true}, false
	o.Run(func() { happened = step(sc) }, func(chance float64) {
		if happened {
			total += chance
		}
	})
	return total
}
