package glog

// The readers of a monster's values that have a wording of their own.

import (
	"regexp"
	"strconv"
	"strings"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
	"github.com/rollbook/rollbook/internal/tabletop/packfile"
	"github.com/rollbook/rollbook/internal/text/source"
)

// These match a value in lower case, without its spaces.
var (
	hitDiceText  = regexp.MustCompile(`^(?:hd:?(1?\d|20)|(1?\d|20)hd)(?:\+(\d{1,3})(?:hp)?)?$`)
	rechargeText = regexp.MustCompile(`^([1-5])(?:in6|-in-6|/6)?$`)
)

func compact(v source.Value) string {
	return strings.ToLower(strings.Join(strings.Fields(v.Text()), ""))
}

// readHP reads a number, dice, or hit dice such as "3 HD", "HD 3" or "3 HD + 2".
func readHP(v source.Value) (hp scene.Dice) {
	text := compact(v)
	if !strings.Contains(text, "hd") {
		packfile.DiceInto(&hp)(v)
		return hp
	}
	parts := hitDiceText.FindStringSubmatch(text)
	if parts == nil {
		v.Fail("cannot read %q as hit dice; write such as 3 HD or 3 HD + 2, up to 20 HD", v.Text())
		return hp
	}
	// The pattern allows only digits, so Atoi fails only on a part that is left out, and then gives 0.
	count, _ := strconv.Atoi(parts[1] + parts[2])
	bonus, _ := strconv.Atoi(parts[3])
	return rules.HitDice(count, bonus)
}

// readRecharge reads "2" or "2 in 6".
func readRecharge(v source.Value) int {
	parts := rechargeText.FindStringSubmatch(compact(v))
	if parts == nil {
		v.Fail("cannot read %q as a chance in 6; write a number from 1 to 5", v.Text())
		return 0
	}
	chance, _ := strconv.Atoi(parts[1]) // it is a digit
	return chance
}

// readDrain reads "2 Fortitude" or "1d4 Willpower". A stat alone is drained by 1.
func readDrain(v source.Value) rules.Drain {
	lot := ParseLot(strings.TrimSpace(v.Text()))
	for _, stat := range rules.Stats {
		if strings.EqualFold(lot.Name, string(stat)) && lot.Count.Any() {
			return rules.Drain{Stat: stat, Amount: lot.Count}
		}
	}
	v.Fail("cannot read %q as a drain; write a number or dice, and then Fortitude, Dexterity or Willpower", v.Text())
	return rules.Drain{}
}
