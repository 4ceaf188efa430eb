package web

import "testing"

func TestARoomGivesItsOwnMonstersAndItsLootOnce(t *testing.T) {
	_, referee, ann, _ := gather(t, "GLOG")
	ann.Tap("Roll one for me")
	referee.Shows("Armor")
	referee.Tap("Open The Hundred-Year Cheese")
	referee.TapIn(".rooms", "12")
	referee.Tap("See its odds")
	referee.Shows("unseen")
	referee.TapIn(".rooms", "2")
	referee.Shows("3 Cheese Mite")
	referee.Tap("See its odds")
	referee.Tap("Start its fight")
	ann.Shows("Cheese Mite 3")
	if ann.Has(".targets .chip:nth-child(4)") {
		t.Errorf("more than the room's three monsters are in the fight:\n%s", ann.Text())
	}
	referee.Tap("End the fight")
	referee.Tap("Hand out its loot")
	ann.Shows("Take Block of Salt")
	referee.Shows("fought", "handed out", "Loot it again")
	referee.Audit()
}

func TestAHouseRuleIsShownAndABlankBonusKeepsTheSkill(t *testing.T) {
	_, master, ann, _ := gather(t, "Quill")
	master.Tap("Settings")
	master.Fill("[name=traits]", "Agility, Might, Mind, Heart")
	ann.Fill("[name=name]", "Ash")
	ann.Tap("Pass Guide")
	ann.Shows("Tracking +2")
	ann.TapIn("#tabs", "Sheet")
	ann.Shows("always on")
	master.Tap("Set the house rules")
	master.Shows("Your rules win over the pack here", "the pack says Agility, Might, Wits, Heart")
	master.Audit()
	ann.Shows("Mind takes the place of Wits")

	master.Tap("Friday")
	master.TapIn("#call", "Agility")
	ann.Shows("Sure Feet is counted", "Roll · 65")
	ann.Audit()
	master.TapIn("#party", "Ash")
	master.Tap("Change the sheet")
	master.Fill("#overrule [name=skill]", "Tracking")
	master.TapIn("#overrule", "Set")
	master.Shows("Give Tracking a bonus", "Tracking +2")
}
