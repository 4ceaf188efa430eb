package hero

// A fight is a state machine that takes one attack at a time, so that a reader can follow it blow by blow and a search
// can branch on each. It holds no turn number: two turns that stand the same are the same state.
//
//	Ready ──Begin──▶ HeroTurn ──▶ AllyTurn… ──▶ FoeTurn… (──▶ Defence) ──▶ HeroTurn …
//
// This file holds the state and says what can be done. fight_action.go does it, fight_turn.go says whose attack is
// next, and fight_side.go works out what each fighter brings to a roll.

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
	Opening  int   `json:"opening,omitempty"`  // how many of the opening volleys are left
	Closing  int   `json:"closing,omitempty"`  // turns until the hero has closed in
	Rearming bool  `json:"rearming,omitempty"` // the shooting has just ended
	Tried    bool  `json:"tried,omitempty"`    // the hero has tried to escape in this turn
	Aside    bool  `json:"aside,omitempty"`    // a Troubadour is assisting, and not fighting (rule 35)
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

// Actions lists what the reader can do now, the most usual first.
func (f *Fight) Actions(s *Sheet) []Action {
	switch f.Stage {
	case Ready:
		if s.Is(Troubadour) && len(f.Allies(s)) > 0 {
			return []Action{{Verb: Begin}, {Verb: StandAside}}
		}
		return []Action{{Verb: Begin}}
	case AllyTurn, FoeTurn:
		return []Action{{Verb: Wait}}
	case Defence:
		return appendWithMagic(nil, Action{Verb: Defend}, s)
	case HeroTurn:
		return f.heroActions(s)
	}
	return nil
}

func (f *Fight) heroActions(s *Sheet) []Action {
	var actions []Action
	if f.heroAttacks(s) {
		for i, foe := range f.Foes.All() {
			if f.Standing(foe) {
				actions = appendWithMagic(actions, Action{Verb: Attack, Target: i}, s)
			}
		}
	} else {
		actions = append(actions, Action{Verb: Wait})
	}
	if f.Aside {
		actions = append(actions, Action{Verb: Join})
	} else if f.AtRange() && f.Closing == 0 && f.staysAtRange(s) {
		actions = append(actions, Action{Verb: CloseIn})
	}
	if f.Escape > 0 && f.Opening == 0 && !f.Tried {
		actions = appendWithMagic(actions, Action{Verb: Escape}, s)
	}
	return actions
}

// appendWithMagic appends an action, and then the same action with a Magic die if the hero can pay for one.
func appendWithMagic(actions []Action, a Action, s *Sheet) []Action {
	if !s.HasMagic() {
		return append(actions, a)
	}
	withMagic := a
	withMagic.Magic = true
	return append(actions, a, withMagic)
}

// heroAttacks reports if the hero has an attack in this turn.
func (f *Fight) heroAttacks(s *Sheet) bool {
	switch {
	case f.Aside:
		return false
	case f.AtRange():
		return f.Closing == 0 && s.holds(Ranged)
	}
	return true
}

// Allies gives the indexes in the party of those who are fighting.
func (f *Fight) Allies(s *Sheet) (indexes []int) {
	for i, c := range s.Party.All() {
		if c.Fights() && !f.Duel {
			indexes = append(indexes, i)
		}
	}
	return indexes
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
