package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

// Act carries out one of the fight's [Fight.Actions].
func (f *Fight) Act(sc *scene.Scene, s *Sheet, a Action) {
	if a.Verb != Join {
		f.Rearming = false
	}
	switch a.Verb {
	case Begin, StandAside:
		f.begin(sc, s, a.Verb == StandAside)
	case Attack:
		magic := s.spendMagic(sc, a.Magic)
		f.strikeFoe(sc, f.heroSide(s, f.attackStance(), magic), a.Target)
		f.next(sc, s)
	case Defend:
		f.strikeHero(sc, s, s.spendMagic(sc, a.Magic))
	case Escape:
		f.escape(sc, s, a.Magic)
	case CloseIn:
		f.Closing = f.Volleys
		sc.Say(scene.Neutral, "You stop shooting and close in.")
		f.next(sc, s)
	case Join:
		f.join(sc)
	case Wait:
		f.wait(sc, s)
	}
}

func (f *Fight) begin(sc *scene.Scene, s *Sheet, aside bool) {
	if f.Aside = aside; aside {
		sc.Say(scene.Neutral, "You stand aside and play.")
		f.favour(sc, s)
	}
	if with, _ := f.shooters(s); with > 0 && f.AllowsShooting() {
		roll := scene.Sum{d6(sc, scene.You, "the number of volleys"), {Value: -3}}
		if f.Volleys = max(1, roll.Total()); f.Engage > 0 {
			f.Volleys = min(f.Volleys, f.Engage)
		}
		f.Opening = f.Volleys
		sc.Say(scene.Neutral, "The fight opens at range. Volleys: %d.", f.Volleys)
		sc.Show("Volleys (at least 1)", roll, nil)
	}
	if !f.Surprised {
		f.startTurn(sc, s)
		return
	}
	sc.Say(scene.Bad, "You are surprised, and attacked first.") // rule 24
	f.Stage, f.Actor = FoeTurn, -1
	f.next(sc, s)
}

func (f *Fight) favour(sc *scene.Scene, s *Sheet) {
	allies := f.Allies(s)
	f.Favoured = allies[pick(sc, len(allies), scene.You, "the ally that you help")]
	sc.Say(scene.Neutral, "%s has %+d on every roll.", s.Party.At(f.Favoured).Name, f.Modifier(s))
}

func (f *Fight) join(sc *scene.Scene) {
	f.Aside, f.Favoured = false, 0
	sc.Say(scene.Neutral, "You join the fight.")
}

// EscapeCost is the Honor that each try at escape costs (rule 30).
const EscapeCost = 1

func (f *Fight) escape(sc *scene.Scene, s *Sheet, magic bool) {
	sc.Say(scene.Neutral, "You try to escape.")
	s.Change(sc, Honor, -EscapeCost)
	magic = s.spendMagic(sc, magic)
	if f.Tried = true; rollCheck(sc, "Escape", f.escapeTerms(s), f.Escape, magic).Success() {
		f.Stage = Fled
		sc.Say(scene.Neutral, "You get away.")
	}
}

// wait lets a companion or a foe attack, with a target drawn anew (rule 32).
func (f *Fight) wait(sc *scene.Scene, s *Sheet) {
	switch f.Stage {
	case AllyTurn:
		var targets []int
		for i, foe := range f.Foes.All() {
			if f.Standing(foe) {
				targets = append(targets, i)
			}
		}
		ally := f.allySide(s, f.Actor, f.attackStance())
		f.strikeFoe(sc, ally, targets[pick(sc, len(targets), ally.Name, "a target")])
	case FoeTurn:
		const theHero = -1
		targets := f.Allies(s)
		if !f.Aside {
			targets = append([]int{theHero}, targets...)
		}
		target := targets[pick(sc, len(targets), f.Foes.At(f.Actor).Name, "a target")]
		switch {
		case target != theHero:
			f.strikeAlly(sc, s, target)
		case s.HasMagic():
			f.Stage = Defence
			return
		default:
			f.strikeHero(sc, s, false)
			return
		}
	}
	f.next(sc, s)
}

func (f *Fight) strikeFoe(sc *scene.Scene, attacker Side, i int) {
	foe := f.Foes.At(i)
	damage := Blow{attacker, foe.side(inMelee)}.Strike(sc)
	if damage == 0 {
		return
	}
	foe.Endurance = max(f.YieldAt, foe.Endurance-damage)
	f.Foes = f.Foes.With(i, foe)
	switch {
	case f.Standing(foe):
	case f.Yields:
		sc.Say(scene.Good, "%s yields.", foe.Name)
	default:
		sc.Say(scene.Good, "%s falls.", foe.Name)
	}
}

func (f *Fight) strikeHero(sc *scene.Scene, s *Sheet, magic bool) {
	damage := Blow{f.Foes.At(f.Actor).side(f.attackStance()), f.heroSide(s, inMelee, magic)}.Strike(sc)
	s.Now.Endurance = max(0, s.Now.Endurance-damage)
	f.Stage = FoeTurn
	f.next(sc, s)
}

func (f *Fight) strikeAlly(sc *scene.Scene, s *Sheet, i int) {
	ally := s.Party.At(i)
	ally.Endurance -= Blow{f.Foes.At(f.Actor).side(f.attackStance()), f.allySide(s, i, inMelee)}.Strike(sc)
	s.Update(sc, i, ally)
	f.Regroup(sc, s)
}

// Regroup keeps a fight sound after the party has changed: a Troubadour whose last ally has fallen joins in (rule 35).
func (f *Fight) Regroup(sc *scene.Scene, s *Sheet) {
	fights := func(i int) bool { return i < s.Party.Len() && s.Party.At(i).Fights() }
	switch {
	case !f.Aside || fights(f.Favoured):
	case len(f.Allies(s)) == 0:
		f.join(sc)
	default:
		f.favour(sc, s)
	}
	if f.Stage == AllyTurn && !fights(f.Actor) {
		f.next(sc, s)
	}
}

// next moves on to whoever attacks next: the hero, the companions in order of joining, then the foes (rule 32).
func (f *Fight) next(sc *scene.Scene, s *Sheet) {
	switch {
	case s.Dead():
		f.Stage = Lost
		return
	case !f.Foes.Any(f.Standing):
		f.Stage = Won
		sc.Say(scene.Good, "You win the fight.")
		f.Plunder(sc, s)
		return
	case f.Stage == HeroTurn:
		f.Stage, f.Actor, f.Tried = AllyTurn, -1, false
	}
	if f.Stage == AllyTurn {
		for _, i := range f.Allies(s) {
			if i > f.Actor && (!f.AtRange() || s.Party.At(i).Armed().Shoots) {
				f.Actor = i
				return
			}
		}
		f.Stage, f.Actor = FoeTurn, -1
	}
	for i, foe := range f.Foes.All() {
		if i > f.Actor && f.Standing(foe) && (!f.AtRange() || foe.Shoots) {
			f.Actor = i
			return
		}
	}
	f.endTurn(sc, s)
}

func (f *Fight) endTurn(sc *scene.Scene, s *Sheet) {
	if f.Surprised { // the foes' free attacks were no turn
		f.Surprised = false
		f.startTurn(sc, s)
		return
	}
	if f.AtRange() {
		closed := f.Closing == 1
		f.Opening, f.Closing = max(0, f.Opening-1), max(0, f.Closing-1)
		if closed || f.Opening == 0 && !f.staysAtRange(s) {
			f.Volleys, f.Opening, f.Closing, f.Rearming = 0, 0, 0, true
			sc.Say(scene.Neutral, "The fight comes to close quarters.")
		}
	}
	if f.Retreat == 1 {
		f.Stage = Fled
		sc.Say(scene.Neutral, "You are forced to flee.")
		return
	}
	f.Retreat = max(0, f.Retreat-1)
	f.startTurn(sc, s)
}

func (f *Fight) startTurn(sc *scene.Scene, s *Sheet) {
	if f.Stage, f.Actor = HeroTurn, 0; f.endless(s) {
		f.Stage = Endless
		sc.Say(scene.Bad, "Nobody here can be hurt, and you cannot escape. A fight that can never end is lost.")
	}
}
