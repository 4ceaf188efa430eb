package scene

import (
	"errors"
	"fmt"
)

// A Timer counts minutes down to something that the referee has named.
type Timer struct {
	Member
	Name   string `json:"name"`
	Left   int    `json:"left"` // minutes
	Secret bool   `json:"secret,omitempty"`
}

// A TimerSetting is a timer as the referee gives it.
type TimerSetting struct {
	Name    string `json:"name" doc:"What happens when it runs out."`
	Minutes Dice   `json:"minutes" doc:"A number or dice."`
	Secret  bool   `json:"secret,omitempty" doc:"Only the referee knows of it."`
}

const maxTimers = 20

func (sc *Scene) tellOfTimer(t *Timer, format string, args ...any) {
	sc.tell(Bearer{Hidden: t.Secret}, format, args...)
}

// StartTimer adds a timer to those that run.
func (sc *Scene) StartTimer(timers *Roster[Timer], id Member, setting TimerSetting) error {
	if !setting.Minutes.Any() {
		return errors.New("give the timer some minutes, such as 30 or 2d20")
	}
	if len(*timers) >= maxTimers {
		return fmt.Errorf("a table has room for %d timers; stop one first", maxTimers)
	}
	t := &Timer{Member: id, Name: setting.Name, Left: max(1, sc.Throw(setting.Minutes)), Secret: setting.Secret}
	*timers = append(*timers, t)
	sc.tellOfTimer(t, "A timer starts: %s, in %d min.", t.Name, t.Left)
	return nil
}

// StopTimer takes a timer away before it runs out.
func (sc *Scene) StopTimer(timers *Roster[Timer], id ID) error {
	t := timers.Get(id)
	if t == nil {
		return errors.New("that timer has run out, or is stopped already")
	}
	*timers = timers.Without(id)
	sc.tellOfTimer(t, "A timer is stopped: %s.", t.Name)
	return nil
}

// RunTimers counts some minutes off every timer, and takes away those that run out.
func (sc *Scene) RunTimers(timers *Roster[Timer], minutes int) {
	for _, t := range *timers {
		t.Left -= minutes
		if t.Left <= 0 {
			sc.tellOfTimer(t, "Time is up: %s.", t.Name)
		}
	}
	*timers = timers.Where(func(t *Timer) bool { return t.Left > 0 })
}

// OpenTimers lists those that players know of.
func OpenTimers(timers Roster[Timer]) Roster[Timer] {
	return timers.Where(func(t *Timer) bool { return !t.Secret })
}
