package glog

import "testing"

func TestTheChanceOfLivingDoesNotDependOnTheTurnOfTheFall(t *testing.T) {
	c := Character{MaxHP: 5, Fortitude: 5, Dexterity: 5, Willpower: 5}
	want := Survival(c)
	for _, turn := range []Turn{{Over: true, Attacks: 1}, {Attacks: 1}} {
		c.Turn = turn
		if got := Survival(c); got != want || got < 0.9 {
			t.Errorf("after %+v: got %v, want %v", turn, got, want)
		}
	}
}
