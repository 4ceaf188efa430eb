package glog_test

import (
	"strings"
	"testing"

	"github.com/rollbook/rollbook/internal/tabletop/glog"
)

func TestAnActionAtNobodyTakesTheMonstersTurnAndNoRoll(t *testing.T) {
	const pack = "format: 1\nmonsters:\n  Hag: {hp: 5, attacks: [{name: Mutter, targets: none, text: Milk sours.}]}\n"
	p := newParty(t)
	p.referee.SetPack(pack)
	p.referee.Do(`{"type":"summon","monster":"Hag"}`)
	p.referee.Do(`{"type":"start-fight","surprised":true}`)
	p.ann.Sees(p.referee.Do(`{"type":"menace"}`), "Hag uses Mutter.", "Round 1: the party acts.", "Milk sours.")
	if asks := p.ann.State().Asks; len(asks) > 0 {
		t.Errorf("a roll waits: %+v", asks[0])
	}

	_, err := glog.ReadPack("p.yaml", []byte(strings.Replace(pack, "targets", "damage: 2, targets", 1)))
	if err == nil || !strings.Contains(err.Error(), "p.yaml:3: Mutter has no targets") {
		t.Errorf("got %v", err)
	}
}

func TestTheLogSaysWhenNoSpellIsLeftToDraw(t *testing.T) {
	p := newParty(t)
	p.referee.SetPack("format: 1\nspells:\n  Burp: {school: Manners}\n" +
		"classes:\n  Guest: {random spells: 2, school: Manners}\n")
	p.referee.Do(`{"type":"create","name":"Cy","class":"Guest"}`)
	log := p.referee.View().Log
	owed := 0
	for _, line := range log[len(log)-1].Lines {
		if strings.HasPrefix(line.Text, "Cy is owed a spell") {
			owed++
		}
	}
	if owed != 1 {
		t.Errorf("the log says %d times that a spell is owed, want once: %+v", owed, log[len(log)-1].Lines)
	}
}
