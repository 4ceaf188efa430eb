package hero

import "github.com/rollbook/rollbook/internal/rules/scene"

// A fight is a state machine that takes one attack at a time, so that a reader can follow it blow by blow and a search
// can branch on each. It holds no turn number: two turns that stand the same are the same state.
//
//	Ready ──Begin──▶ HeroTurn ──▶ AllyTurn… ──▶ FoeTurn… (──▶ Defence) ──▶ HeroTurn …
//
// This file says what can be done and whose attack is next; fight_action.go does it.

// A Stage is what a fight waits for, or how it ended.
type Stage string

// The stages. The last four end a fight.
const (
	Ready    Stage = "ready"
	HeroTurn Stage = "hero"
	AllyTurn Stage = "ally"
	FoeTurn  Stage = "foe"
	Defence  Stage = "defence" // the hero is the target, and may spend Magic

	Won     Stage = "won"
	Fled    Stage = "fled"
	Lost    Stage = "lost"
	Endless Stage = "endless" // lost, because it could never end (rule 36)
)

// A Fight is an encounter under way. The zero Fight is none.
type Fight struct {
	Encounter
	Stage    Stage `json:"stage"`
	Actor    int   `json:"actor,omitempty"`    // the companion or foe whose attack is next
	Volleys  int   `json:"volleys,omitempty"`  // the length of the ranged phase, while the fight is at range
	Opening  int   `json:"opening,omitempty"`  // opening volleys left
	Closing  int   `json:"closing,omitempty"`  // turns until the hero has closed in
	Rearming bool  `json:"rearming,omitempty"` // the shooting has just ended
	Tried    bool  `json:"tried,omitempty"`    // the hero has tried to escape in this turn
	Aside    bool  `json:"aside,omitempty"`
	Favoured int   `json:"favoured,omitempty"` // the ally who has the modifier while the hero stands aside
}

// NewFight sets up an encounter. Nothing is rolled until it begins.
func NewFight(e Encounter) Fight { return Fight{Encounter: e, Stage: Ready} }

// Over reports if the fight has ended.
func (f *Fight) Over() bool {
	return f.Stage == Won || f.Stage == Fled || f.Stage == Lost || f.Stage == Endless
}

// Begun reports if the fight is past its first roll, after which gear and potions are out of reach (rules 15 and 16).
func (f *Fight) Begun() bool { return f.Stage != "" && f.Stage != Ready }

// AtRange reports if the fighters are still shooting.
func (f *Fight) AtRange() bool { return f.Volleys > 0 }

// AllowsChanging reports if an item can be put to use or away now (rules 15 and 28).
func (f *Fight) AllowsChanging(item Item) bool { return !f.Begun() || f.Rearming && item.hands() > 0 }

// A Verb is something that the reader can do in a fight.
type Verb string

// The verbs.
const (
	Begin      Verb = "begin"
	StandAside Verb = "stand-aside"
	Attack     Verb = "attack"
	Defend     Verb = "defend"
	Escape     Verb = "escape"
	CloseIn    Verb = "close-in"
	Join       Verb = "join"
	Wait       Verb = "wait" // let the next fighter act
)

// An Action is one decision in a fight.
type Action struct {
	Verb   Verb
	Target int // the foe to attack
	Magic  bool
}

// Actions lists what the reader can do now, the plainest first.
func (f *Fight) Actions(s *Sheet) []Action {
	var actions []Action
	withMagic := func(a Action) {
		if actions = append(actions, a); s.HasMagic() {
			actions = append(actions, Action{a.Verb, a.Target, true})
		}
	}
	switch f.Stage {
	case Ready:
		if actions = append(actions, Action{Verb: Begin}); s.Is(Troubadour) && len(f.Allies(s)) > 0 {
			actions = append(actions, Action{Verb: StandAside})
		}
	case AllyTurn, FoeTurn:
		actions = append(actions, Action{Verb: Wait})
	case Defence:
		withMagic(Action{Verb: Defend})
	case HeroTurn:
		if !f.heroAttacks(s) {
			actions = append(actions, Action{Verb: Wait})
		} else {
			for i, foe := range f.Foes.All() {
				if f.Standing(foe) {
					withMagic(Action{Verb: Attack, Target: i})
				}
			}
		}
		if f.Aside {
			actions = append(actions, Action{Verb: Join})
		} else if f.AtRange() && f.Closing == 0 && f.staysAtRange(s) {
			actions = append(actions, Action{Verb: CloseIn})
		}
		if f.Escape > 0 && f.Opening == 0 && !f.Tried {
			withMagic(Action{Verb: Escape})
		}
	}
	return actions
}

func (f *Fight) heroAttacks(s *Sheet) bool {
	return !f.Aside && (!f.AtRange() || f.Closing == 0 && s.holds(Ranged))
}

// Allies gives the places in the party of those who are fighting.
func (f *Fight) Allies(s *Sheet) (places []int) {
	for i, c := range s.Party.All() {
		if c.Fights() && !f.Duel {
			places = append(places, i)
		}
	}
	return places
}

// shooters counts the fighters who have a ranged weapon, and those who do not.
func (f *Fight) shooters(s *Sheet) (with, without int) {
	tally := func(shoots bool) {
		if shoots {
			with++
		} else {
			without++
		}
	}
	if !f.Aside {
		tally(s.holds(Ranged))
	}
	for _, i := range f.Allies(s) {
		tally(s.Party.At(i).Armed().Shoots)
	}
	for _, foe := range f.Foes.All() {
		if f.Standing(foe) {
			tally(foe.Shoots)
		}
	}
	return with, without
}

// staysAtRange reports if nobody will close to melee unless the hero does (rule 29).
func (f *Fight) staysAtRange(s *Sheet) bool {
	_, without := f.shooters(s)
	return without == 0 && f.Engage == 0
}

// Modifier is what Assistants and Non-combatants add to the hero's rolls, or to an ally's (rules 33 and 35).
func (f *Fight) Modifier(s *Sheet) int {
	assistants, burdens := f.Assistants, f.NonCombatants
	if !f.Duel {
		assistants, burdens = assistants+s.living(Assistant), burdens+s.living(NonCombatant)
	}
	if f.Aside {
		assistants++
	}
	return min(assistants, MaxAssistants) - min(burdens, MaxNonCombatants)
}

func (f *Fight) attackStance() stance {
	if f.AtRange() {
		return shooting
	}
	return inMelee
}

func (f *Fight) heroSide(s *Sheet, st stance, magic bool) Side {
	return Side{scene.You, s.scores(st), f.Modifier(s), st == inMelee && !s.holds(Weapon), magic}
}

// Hero gives the hero as they attack now, bare hands and all.
func (f *Fight) Hero(s *Sheet) Fighter {
	scores := s.MeleeScores()
	if !s.holds(Weapon) {
		scores.Dexterity, scores.Power = scores.Dexterity-UnarmedPenalty, scores.Power-UnarmedPenalty
	}
	return Fighter{scene.You, scores, s.Max.Endurance, s.holds(Ranged), s.scores(shooting).Power}
}

// Threats lists every kind of blow that the foes can aim at the hero.
func (f *Fight) Threats(s *Sheet) (blows []Blow) {
	joined := *f
	joined.Aside = false
	for _, foe := range f.Foes.All() {
		for _, st := range []stance{inMelee, shooting} {
			for _, magic := range []bool{false, true} {
				if (st == inMelee || foe.Shoots) && (!magic || s.HasMagic()) {
					blows = append(blows, Blow{foe.side(st), joined.heroSide(s, inMelee, magic)})
				}
			}
		}
	}
	return blows
}

func (f *Fight) allySide(s *Sheet, i int, st stance) Side {
	ally := s.Party.At(i).armed(st)
	side := Side{Name: ally.Name, Scores: ally.scores(st)}
	if f.Aside && f.Favoured == i {
		side.Modifier = f.Modifier(s)
	}
	return side
}

func (foe Foe) side(st stance) Side { return Side{Name: foe.Name, Scores: foe.scores(st)} }

// escapeTerms lists what the hero adds to a try at escape (rule 30).
func (f *Fight) escapeTerms(s *Sheet) scene.Sum {
	evasion := s.MeleeScores().Evasion
	slower := s.Party.Count(func(c Companion) bool { return c.Alive() && c.Armed().Evasion < evasion })
	terms := scene.Sum{{Label: "Evasion", Value: evasion}, {Label: "slower companions", Value: -slower}}
	if !f.Aside {
		terms = append(terms, scene.Term{Label: "company", Value: f.Modifier(s)})
	}
	return terms
}

func (f *Fight) canEscape(s *Sheet, magic bool) bool {
	best := 12 + f.escapeTerms(s).Total()
	if magic {
		best += 6
	}
	return f.Escape > 0 && grade(best, f.Escape).Success()
}

// heroCanHurt reports if the hero's luckiest blow would hurt the foe.
func (f *Fight) heroCanHurt(s *Sheet, foe Foe, magic bool) bool {
	return f.Standing(foe) && Blow{f.heroSide(s, f.attackStance(), magic), foe.side(inMelee)}.canHurt()
}

// endless reports if nobody can be hurt and no escape can succeed (rule 36). While the hero can still join in, close
// in or change weapons, it is too early to tell.
func (f *Fight) endless(s *Sheet) bool {
	if f.Aside || f.AtRange() || f.Rearming || f.Retreat > 0 {
		return false
	}
	for _, foe := range f.Foes.All() {
		if !f.Standing(foe) {
			continue
		}
		enemy := foe.side(inMelee)
		if f.heroCanHurt(s, foe, s.HasMagic()) || (Blow{enemy, f.heroSide(s, inMelee, false)}).canHurt() {
			return false
		}
		for _, i := range f.Allies(s) {
			if ally := f.allySide(s, i, inMelee); (Blow{ally, enemy}).canHurt() || (Blow{enemy, ally}).canHurt() {
				return false
			}
		}
	}
	return !f.canEscape(s, s.HasMagic())
}
