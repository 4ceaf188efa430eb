package quill

import (
	"net/url"

	rules "github.com/rollbook/rollbook/internal/rules/quill"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// ticks are what a player is trying out in a form that shows its odds. The page's address holds each such form under
// "preview", and goes on holding it after the roll. So every form names the roll that it is for, and its ticks never
// spend anything on a later one.
type ticks struct {
	Challenge scene.ID `json:"challenge,omitempty"`
	Who       scene.ID `json:"who,omitempty"`
	Fight     scene.ID `json:"fight,omitempty"` // see [view.FightID]
	Turn      int      `json:"turn,omitempty"`  // the Round of the attack, or 0 for initiative
	Target    scene.ID `json:"target,omitempty"`
	Spend     *int     `json:"spend,omitempty"`
	rules.Bid
}

// findTicks gives the ticks of the form that matches, or none.
func (v *view) findTicks(matches func(ticks) bool) ticks {
	for _, form := range v.Query["preview"] {
		fields, _ := url.ParseQuery(form) // what cannot be read is not ticked
		t, _ := table.ReadForm[ticks](fields)
		if matches(t) {
			return t
		}
	}
	return ticks{}
}

// FightID tells one fight from the next, by its first NPC.
func (v *view) FightID() scene.ID {
	if len(v.State.NPCs) == 0 {
		return 0
	}
	return v.State.NPCs[0].ID
}
