package glog

import (
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

// conditionCommands give and lift conditions, and run timers.
var conditionCommands = table.ForReferee(
	define("condition", "Give characters or monsters a condition.", giveCondition),
	define("lift", "Lift a condition.", liftCondition),
	define("timer", "Start a timer on the clock.", (*turn).SetTimer),
	define("stop-timer", "Stop a timer.", stopTimer),
)

type bearerArgs struct {
	Targets []scene.ID `json:"targets" doc:"Pick one or more characters or monsters."`
}

type conditionArgs struct {
	bearerArgs
	scene.Tagging
}

func giveCondition(t *turn, args conditionArgs) error {
	group, err := t.group(args.Targets)
	if err != nil {
		return err
	}
	return t.Tag(group, args.Tagging)
}

type liftArgs struct {
	bearerArgs
	Name string `json:"name" doc:"The condition."`
}

func liftCondition(t *turn, args liftArgs) error {
	group, err := t.group(args.Targets)
	if err != nil {
		return err
	}
	return t.Untag(group, args.Name)
}

func stopTimer(t *turn, args idArgs) error {
	return t.StopTimer(&t.Timers, args.ID)
}
