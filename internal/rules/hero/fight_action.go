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
		magic := s.spendMagic(sc, a.Magic)
		f.strikeHero(sc, s, magic)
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
	f.Aside = aside
	if aside {
		sc.Say(scene.Neutral, "You stand aside and play.")
		f.favour(sc, s)
	}
	shooters, _ := f.shooters(s)
	if shooters > 0 && f.AllowsShooting() {
		f.openAtRange(sc)
	}
	if !f.Surprised {
		f.startTurn(sc, s)
		return
	}
	sc.Say(scene.Bad, "You are surprised, and attacked first.") // rule 24
	f.Stage = FoeTurn
	f.Actor = beforeFirstActor
	f.next(sc, s)
}

// openAtRange rolls the length of the ranged phase (rule 28).
func (f *Fight) openAtRange(sc *scene.Scene) {
	roll := scene.Sum{d6(sc, scene.You, "the number of volleys"), {Value: -3}}
	f.Volleys = max(1, roll.Total())
	if f.Engage > 0 {
		f.Volleys = min(f.Volleys, f.Engage)
	}
	f.Opening = f.Volleys
	sc.Say(scene.Neutral, "The fight opens at range. Volleys: %d.", f.Volleys)
	sc.Show("Volleys (at least 1)", roll, nil)
}

// favour draws the ally who has the modifier while the hero stands aside (rule 35).
func (f *Fight) favour(sc *scene.Scene, s *Sheet) {
	f.Favoured = pick(sc, f.Allies(s), s.friendName, scene.Why{Who: scene.You, For: "the ally that you help"})
	sc.Say(scene.Neutral, "%s has %+d on every roll.", s.Party.At(f.Favoured).Name, f.Modifier(s))
}

func (f *Fight) join(sc *scene.Scene) {
	f.Aside = false
	f.Favoured = 0
	sc.Say(scene.Neutral, "You join the fight.")
}

// EscapeCost is the Honor that each try at escape costs (rule 30).
const EscapeCost = 1

func (f *Fight) escape(sc *scene.Scene, s *Sheet, magic bool) {
	sc.Say(scene.Neutral, "You try to escape.")
	s.Change(sc, Honor, -EscapeCost)
	magic = s.spendMagic(sc, magic)
	f.Tried = true
	result := rollCheck(sc, "Escape", f.escapeTerms(s), f.Escape, magic)
	if result.Success() {
		f.Stage = Fled
		sc.Say(scene.Neutral, "You get away.")
	}
}

// wait lets a companion or a foe attack, or passes the turn of a hero who has no attack.
func (f *Fight) wait(sc *scene.Scene, s *Sheet) {
	switch f.Stage {
	case AllyTurn:
		f.allyAttacks(sc, s)
	case FoeTurn:
		f.foeAttacks(sc, s)
	default:
		f.next(sc, s)
	}
}

// allyAttacks has the companion whose turn it is attack a foe, who is drawn anew each time (rule 32).
func (f *Fight) allyAttacks(sc *scene.Scene, s *Sheet) {
	var targets []int
	for i, foe := range f.Foes.All() {
		if f.Standing(foe) {
			targets = append(targets, i)
		}
	}
	ally := f.allySide(s, f.Actor, f.attackStance())
	foeName := func(i int) string { return f.Foes.At(i).Name }
	target := pick(sc, targets, foeName, scene.Why{Who: ally.Name, For: "a target"})
	f.strikeFoe(sc, ally, target)
	f.next(sc, s)
}

// theHero stands for the hero in a list of indexes in the party.
const theHero = -1

// friendName names the hero or a companion.
func (s *Sheet) friendName(i int) string {
	if i == theHero {
		return scene.You
	}
	return s.Party.At(i).Name
}

// foeAttacks has the foe whose turn it is attack the hero or an ally, who is drawn anew each time (rule 32). If that is
// a hero who has Magic, the blow waits for their choice of defence (rule 11).
func (f *Fight) foeAttacks(sc *scene.Scene, s *Sheet) {
	targets := f.Allies(s)
	if !f.Aside {
		targets = append([]int{theHero}, targets...)
	}
	target := pick(sc, targets, s.friendName, scene.Why{Who: f.Foes.At(f.Actor).Name, For: "a target"})
	switch {
	case target != theHero:
		f.strikeAlly(sc, s, target)
		f.next(sc, s)
	case s.HasMagic():
		f.Stage = Defence
	default:
		f.strikeHero(sc, s, false)
	}
}

func (f *Fight) strikeFoe(sc *scene.Scene, attacker Side, i int) {
	blow := Blow{Attacker: attacker, Defender: f.Foes.At(i).side(inMelee)}
	f.hurtFoe(sc, i, blow.Strike(sc))
}

// Wound hurts foe i with no blow, as a special power may (rule 13). It takes nobody's turn, but a foe who falls loses
// their attack, and the fall of the last one wins the fight.
func (f *Fight) Wound(sc *scene.Scene, s *Sheet, i, damage int) {
	f.hurtFoe(sc, i, damage)
	wasAttacking := f.Actor == i && (f.Stage == FoeTurn || f.Stage == Defence)
	if !f.Foes.Any(f.Standing) || wasAttacking && !f.Standing(f.Foes.At(i)) {
		f.Stage = FoeTurn
		f.next(sc, s)
	}
}

func (f *Fight) hurtFoe(sc *scene.Scene, i, damage int) {
	if damage == 0 {
		return
	}
	foe := f.Foes.At(i)
	foe.Endurance = max(f.YieldAt, foe.Endurance-damage)
	f.Foes = f.Foes.With(i, foe)
	if f.Standing(foe) {
		return
	}
	if f.Yields {
		sc.Say(scene.Good, "%s yields.", foe.Name)
	} else {
		sc.Say(scene.Good, "%s falls.", foe.Name)
	}
}

// strikeHero rolls the acting foe's blow at the hero, and moves on to the next attack.
func (f *Fight) strikeHero(sc *scene.Scene, s *Sheet, magic bool) {
	foe := f.Foes.At(f.Actor)
	blow := Blow{Attacker: foe.side(f.attackStance()), Defender: f.heroSide(s, inMelee, magic)}
	damage := blow.Strike(sc)
	s.Now.Endurance = max(0, s.Now.Endurance-damage)
	f.Stage = FoeTurn
	f.next(sc, s)
}

func (f *Fight) strikeAlly(sc *scene.Scene, s *Sheet, i int) {
	foe := f.Foes.At(f.Actor)
	blow := Blow{Attacker: foe.side(f.attackStance()), Defender: f.allySide(s, i, inMelee)}
	ally := s.Party.At(i)
	ally.Endurance -= blow.Strike(sc)
	s.Update(sc, i, ally)
	f.Regroup(sc, s)
}

// Regroup keeps a fight sound after the party has changed. A Troubadour whose favoured ally is gone helps another, or
// joins in if there is none (rule 35). A companion who is gone loses their attack.
func (f *Fight) Regroup(sc *scene.Scene, s *Sheet) {
	fights := func(i int) bool { return i < s.Party.Len() && s.Party.At(i).Fights() }
	if f.Aside && !fights(f.Favoured) {
		if len(f.Allies(s)) == 0 {
			f.join(sc)
		} else {
			f.favour(sc, s)
		}
	}
	if f.Stage == AllyTurn && !fights(f.Actor) {
		f.next(sc, s)
	}
}
