package quill

import (
	"cmp"

	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// conditionCommands give and lift conditions, and run timers.
var conditionCommands = table.ForReferee(
	define("condition", "Give Adventurers or NPCs a condition.", giveCondition),
	define("lift", "Lift a condition.", liftCondition),
	define("time", "Let minutes pass, for timers and conditions.", passTime),
	define("timer", "Start a timer.", (*turn).SetTimer),
	define("stop-timer", "Stop a timer.", stopTimer),
)

type conditionArgs struct {
	targetArgs
	scene.Tagging
}

func giveCondition(t *turn, args conditionArgs) error {
	adventurers, npcs, err := args.creatures(t)
	if err != nil {
		return err
	}
	return t.Tag(adventurers, npcs, args.Tagging)
}

type liftArgs struct {
	targetArgs
	Name string `json:"name" doc:"The condition."`
}

func liftCondition(t *turn, args liftArgs) error {
	adventurers, npcs, err := args.creatures(t)
	if err != nil {
		return err
	}
	return t.Untag(adventurers, npcs, args.Name)
}

type timeArgs struct {
	Minutes int `json:"minutes,omitempty" range:"1,9999" doc:"10 by default."`
}

func passTime(t *turn, args timeArgs) error {
	t.PassTime(cmp.Or(args.Minutes, 10))
	return nil
}

func stopTimer(t *turn, args idArgs) error {
	return t.StopTimer(&t.Timers, args.ID)
}
