package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

// beforeFirstActor is the Actor of a side that has not attacked yet in this turn. It is never left in a Fight.
const beforeFirstActor = -1

// next ends the fight if it is decided, and otherwise moves on to whoever attacks next: the hero, the companions in
// order of joining, then the foes (rule 32).
func (f *Fight) next(sc *scene.Scene, s *Sheet) {
	if s.Dead() {
		f.Stage = Lost
		return
	}
	if !f.Foes.Any(f.Standing) {
		f.Stage = Won
		sc.Say(scene.Good, "You win the fight.")
		f.Plunder(sc, s)
		return
	}
	if f.Stage == HeroTurn {
		f.Stage = AllyTurn
		f.Actor = beforeFirstActor
		f.Tried = false
	}
	if f.Stage == AllyTurn {
		if ally, found := f.nextAlly(s); found {
			f.Actor = ally
			return
		}
		f.Stage = FoeTurn
		f.Actor = beforeFirstActor
	}
	if foe, found := f.nextFoe(); found {
		f.Actor = foe
		return
	}
	f.endTurn(sc, s)
}

// nextAlly finds the first companion after the actor who can attack. At range, only those who shoot can.
func (f *Fight) nextAlly(s *Sheet) (index int, found bool) {
	for _, i := range f.Allies(s) {
		if i > f.Actor && (!f.AtRange() || s.Party.At(i).Armed().Shoots) {
			return i, true
		}
	}
	return 0, false
}

// nextFoe finds the first foe after the actor who can attack.
func (f *Fight) nextFoe() (index int, found bool) {
	for i, foe := range f.Foes.All() {
		if i > f.Actor && f.Standing(foe) && (!f.AtRange() || foe.Shoots) {
			return i, true
		}
	}
	return 0, false
}

func (f *Fight) endTurn(sc *scene.Scene, s *Sheet) {
	if f.Surprised { // the foes' free attacks do not count as a turn
		f.Surprised = false
		f.startTurn(sc, s)
		return
	}
	if f.AtRange() {
		f.endVolley(sc, s)
	}
	if f.Retreat == 1 {
		f.Stage = Fled
		sc.Say(scene.Neutral, "You are forced to flee.")
		return
	}
	f.Retreat = max(0, f.Retreat-1)
	f.startTurn(sc, s)
}

// endVolley counts down a turn at range. The shooting ends when the hero has closed in, or when the opening volleys are
// over and someone has no ranged weapon (rules 28 and 29).
func (f *Fight) endVolley(sc *scene.Scene, s *Sheet) {
	closedIn := f.Closing == 1
	f.Opening = max(0, f.Opening-1)
	f.Closing = max(0, f.Closing-1)
	if closedIn || f.Opening == 0 && !f.staysAtRange(s) {
		f.ComeToMelee(sc)
	}
}

// ComeToMelee ends the shooting, as anyone who is engaged in melee does (rule 28).
func (f *Fight) ComeToMelee(sc *scene.Scene) {
	f.Volleys = 0
	f.Opening = 0
	f.Closing = 0
	f.Rearming = true
	sc.Say(scene.Neutral, "The fight comes to close quarters.")
}

func (f *Fight) startTurn(sc *scene.Scene, s *Sheet) {
	f.Stage = HeroTurn
	f.Actor = 0
	if f.endless(s) {
		f.Stage = Endless
		sc.Say(scene.Bad, "Nobody here can be hurt, and you cannot escape. A fight that can never end is lost.")
	}
}

// endless reports if nobody can be hurt and no escape can succeed (rule 36). While the hero can still join in, close
// in or change weapons, it is too early to tell.
func (f *Fight) endless(s *Sheet) bool {
	if f.Aside || f.AtRange() || f.Rearming || f.Retreat > 0 {
		return false
	}
	for _, foe := range f.Foes.All() {
		if f.Standing(foe) && f.canHurtOrBeHurt(s, foe) {
			return false
		}
	}
	return !f.canEscape(s, s.HasMagic())
}

// canHurtOrBeHurt reports if any melee blow between a foe and the hero's side could do damage.
func (f *Fight) canHurtOrBeHurt(s *Sheet, foe Foe) bool {
	if f.heroCanHurt(s, foe, s.HasMagic()) {
		return true
	}
	enemy := foe.side(inMelee)
	atHero := Blow{Attacker: enemy, Defender: f.heroSide(s, inMelee, false)}
	if atHero.canHurt() {
		return true
	}
	for _, i := range f.Allies(s) {
		ally := f.allySide(s, i, inMelee)
		byAlly := Blow{Attacker: ally, Defender: enemy}
		atAlly := Blow{Attacker: enemy, Defender: ally}
		if byAlly.canHurt() || atAlly.canHurt() {
			return true
		}
	}
	return false
}
