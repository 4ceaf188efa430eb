package glog_test

import (
	"testing"

	rules "github.com/rollbook/rollbook/internal/rules/glog"
	"github.com/rollbook/rollbook/internal/rules/scene"
)

func TestAPlayerHasOneCharacterAndPlaysNoOther(t *testing.T) {
	p := newParty(t)
	p.ann.Refused("you are playing Ada", `{"type":"create"}`)
	p.ann.Refused("Ben is not yours to play", `{"type":"hp","who":%d,"change":-1}`, p.ben)
	p.ann.Refused("that character is not at the table", `{"type":"hp","who":1,"change":-1}`)
	p.ann.Refused("only the Referee", `{"type":"set","who":%d,"hp":1}`, p.ada)
	second := p.referee.Make(`{"type":"create","seat":2}`)
	equal(t, "the second character's seat", p.sheet(second).Seat, 2)
}

func TestAPlayerChangesTheirNameNotesAndHP(t *testing.T) {
	p := newParty(t)
	p.bob.Sees(p.ann.Do(`{"type":"write","who":%d,"notes":"Owes 3."}`, p.ada), "Ada's notes are saved.")
	p.bob.Sees(p.ann.Do(`{"type":"write","who":%d,"name":"Adele"}`, p.ada), "Ada is now called Adele.")
	equal(t, "the notes, when they are left out", p.sheet(p.ada).Notes, "Owes 3.")
	p.ann.Do(`{"type":"write","who":%d,"notes":""}`, p.ada)
	equal(t, "the notes, when they are emptied", p.sheet(p.ada).Notes, "")

	p.ann.Refused("Adele has full HP", `{"type":"hp","who":%d,"change":1}`, p.ada)
	p.ann.Do(`{"type":"hp","who":%d,"change":-5}`, p.ada)
	p.ann.Do(`{"type":"hp","who":%d,"change":2}`, p.ada)
	equal(t, "the HP", p.sheet(p.ada).HP, 5)
}

func TestThingsAreHeldWornMovedAndHandedOn(t *testing.T) {
	p := newParty(t)
	p.ann.Do(`{"type":"hold","who":%d,"item":"Torch","grip":"off"}`, p.ada)
	equal(t, "the off hand", p.sheet(p.ada).Hands.Off, "Torch")
	p.ann.Do(`{"type":"wear","who":%d,"item":"Helmet"}`, p.ada)
	equal(t, "the Armor with no helmet", p.sheet(p.ada).Armor(), 0)
	p.ann.Do(`{"type":"wear","who":%d,"item":"Helmet","on":true}`, p.ada)
	equal(t, "the Armor", p.sheet(p.ada).Armor(), 1)
	p.ann.Do(`{"type":"arrange","who":%d,"from":3,"slot":1}`, p.ada)
	equal(t, "the first slot", p.sheet(p.ada).Inventory[0].Name, "Torch")
	p.ann.Do(`{"type":"use","who":%d,"item":"Torch"}`, p.ada)
	equal(t, "the lit torches", p.sheet(p.ada).Torches, []int{6})

	p.ann.Refused("pick someone else", `{"type":"hand","who":%d,"item":"Sword","to":%[1]d}`, p.ada)
	p.ann.Do(`{"type":"hand","who":%d,"item":"Sword","to":%d}`, p.ada, p.ben)
	p.ann.Do(`{"type":"drop","who":%d,"item":"Torch"}`, p.ada)
	p.bob.Do(`{"type":"take","who":%d,"item":"Torch"}`, p.ben)
	equal(t, "Ben's swords", p.sheet(p.ben).Carried("Sword"), 2)
	equal(t, "Ben's torches", p.sheet(p.ben).Carried("Torch"), 3)
}

func TestLootIsFromThePackOrMadeUp(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"loot","item":"bag of gems"}`)
	p.referee.Do(`{"type":"loot","item":"Odd Key","is":"small","count":2,"worth":"useful"}`)
	ground := p.ann.State().Stash
	equal(t, "the worth of the gems", ground[0].Worth, "treasure")
	key := rules.Item{Named: scene.Named{Name: "Odd Key"}, Count: 2, Small: true, Worth: "useful"}
	equal(t, "the key", ground[1], key)
	p.referee.Do(`{"type":"clear-ground"}`)
	equal(t, "the ground", p.ann.State().Stash, nil)

	p.referee.Refused("pick who gets it", `{"type":"loot","item":"Horns","is":"mutation"}`)
	p.referee.Do(`{"type":"loot","item":"Horns","is":"mutation","to":%d}`, p.ada)
	equal(t, "the mark", p.sheet(p.ada).Inventory[3].Mark, rules.Mutation)
	p.referee.Do(`{"type":"unmark","who":%d,"item":"Horns"}`, p.ada)
	equal(t, "the slots in use", len(p.sheet(p.ada).Inventory), 3)
}

func TestInTownLootBuysThingsAndLevels(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"loot","item":"Bag of Gems","to":%d}`, p.ada)
	p.referee.Do(`{"type":"place","place":"town"}`)
	p.ann.Do(`{"type":"trade","who":%d,"spend":["Torch","Torch"],"want":"Chalk","count":2}`, p.ada)
	p.ann.Do(`{"type":"carouse","who":%d,"spend":["Bag of Gems"],"revel":"Celebrate"}`, p.ada)
	p.ann.Do(`{"type":"level","who":%d,"stat":"Dexterity","class":"Porter"}`, p.ada)
	p.referee.Do(`{"type":"end-adventure","brave":[%d]}`, p.ada)
	equal(t, "Ben's rewards", p.sheet(p.ben).Rewards, 0)
	p.ann.Do(`{"type":"reward","who":%d,"kind":"Skill","name":"Maps"}`, p.ada)
	p.ann.Do(`{"type":"let-go","who":%d,"kind":"Skill","name":"Lifting"}`, p.ada)
	ada := p.sheet(p.ada)
	equal(t, "the chalk, level and Dexterity", []int{ada.Carried("Chalk"), ada.Level, ada.Dexterity}, []int{2, 2, 9})
	equal(t, "the Skills", ada.Thoughts("Skill"), []string{"Maps"})
}

func TestARollThatIsAskedForWaitsForItsPlayer(t *testing.T) {
	p := newParty(t)
	asked := p.referee.Make(`{"type":"ask","stat":"Willpower","difficulty":"hard","why":"A ghost."}`)
	p.ann.Sees(p.ann.View().Seq, "The referee asks everyone for Willpower, hard. A ghost.")
	p.bob.Refused("Ada is not yours to play", `{"type":"answer","ask":%d}`, asked)
	p.ann.Do(`{"type":"answer","ask":%d}`, asked)
	p.ann.Refused("made already", `{"type":"answer","ask":%d}`, asked)
	waiting := p.ann.State().Asks
	if len(waiting) != 1 || waiting[0].Who != p.ben {
		t.Fatalf("the rolls that wait are %v", waiting)
	}
	p.bob.Sees(p.referee.Do(`{"type":"remove","id":%d}`, waiting[0].ID), "The referee calls off a roll.")
	p.referee.Refused("gone already", `{"type":"remove","id":%d}`, waiting[0].ID)
	p.referee.Refused("nobody to ask", `{"type":"ask","who":1,"stat":"Willpower","difficulty":"easy"}`)
}

func TestAFightIsPlayedToItsEnd(t *testing.T) {
	p := newParty(t)
	p.referee.Refused("there is no fight", `{"type":"next-side"}`)
	p.referee.Refused("there is no fight", `{"type":"end-fight"}`)
	p.referee.Do(`{"type":"set","who":%d,"fullDice":1,"spellDice":1}`, p.ben)
	p.referee.Do(`{"type":"learn","who":%d,"kind":"Spell","name":"Local Hail"}`, p.ben)
	ogre := p.referee.Make(`{"type":"invent","name":"Ogre","hp":"20","hit":"easy","dodge":"hard","damage":"4"}`)
	p.referee.Do(`{"type":"start-fight","surprised":true}`)

	dodge := p.referee.Make(`{"type":"menace","monster":%d,"target":%d}`, ogre, p.ada)
	p.referee.Refused("no monster has an attack left", `{"type":"menace"}`)
	p.ann.Do(`{"type":"answer","ask":%d,"dice":[2]}`, dodge)
	equal(t, "Ada's HP, with a helmet", p.sheet(p.ada).HP, 5)

	p.ann.Do(`{"type":"attack","who":%d,"item":"Sword","target":%d,"dice":[15,4]}`, p.ada, ogre)
	p.bob.Do(`{"type":"cast","who":%d,"spell":"Local Hail","invest":1,"targets":[%d],"dice":[5]}`, p.ben, ogre)
	equal(t, "the Ogre's HP", p.referee.State().Monsters.Get(ogre).HP, 11)
	p.referee.Do(`{"type":"end-fight"}`)
	equal(t, "the fight is on", p.ann.State().Fight.On(), false)
}

func TestPlayersAreToldOnlyWhatTheyCouldSeeOfAChangedMonster(t *testing.T) {
	p := newParty(t)
	imp := p.referee.Make(`{"type":"summon","monster":"Imp","count":2}`)
	change := func(args string) int { return p.referee.Do(`{"type":"set-monster","id":%d,%s}`, imp, args) }
	p.ann.Sees(change(`"hit":"normal"`))
	p.referee.Do(`{"type":"start-fight"}`)
	secret := change(`"hp":10,"change":-1,"armor":0`)
	p.ann.Sees(secret)
	p.referee.Sees(secret, "The referee sets Imp 1 to 9 HP and Armor 0.")
	p.ann.Sees(change(`"hit":"hard"`), "Imp 1 is now hard to hit.")
	p.ann.Sees(change(`"change":-99`), "Imp 1 dies.")
	p.ann.Sees(change(`"change":1`), "Imp 1 gets up again.")
}

func TestTheRefereeSetsAnyNumberThatTheRulesAllow(t *testing.T) {
	p := newParty(t)
	p.referee.Refused("Ada's HP can be 8, but not 9", `{"type":"set","who":%d,"hp":9}`, p.ada)
	p.referee.Refused("changes nothing on Ada's sheet", `{"type":"set","who":%d,"hp":8,"seat":2}`, p.ada)
	p.ann.Sees(p.referee.Do(`{"type":"set","who":%d,"hp":9,"maxHP":12,"torches":2}`, p.ada),
		"The referee sets Ada's full HP to 12.",
		"The referee sets Ada's HP to 9.",
		"The referee sets Ada's lit torches to 2.")
	equal(t, "the torches", p.sheet(p.ada).Torches, []int{6, 6})
	p.ann.Sees(p.referee.Do(`{"type":"set","who":%d,"inPlay":false}`, p.ada), "The referee rules that Ada is dead.")
	p.ann.Refused("Ada is dead", `{"type":"hp","who":%d,"change":1}`, p.ada)
}

func TestAFollowerChangesSeatsWithItsLeader(t *testing.T) {
	p := newParty(t)
	follower := p.referee.Make(`{"type":"learn","who":%d,"kind":"Follower","name":"Pip"}`, p.ada)
	p.referee.Refused("there is no seat 9", `{"type":"set","who":%d,"seat":9}`, p.ada)
	p.referee.Do(`{"type":"set","who":%d,"seat":3}`, p.ada)
	equal(t, "their seats", []int{p.sheet(p.ada).Seat, p.sheet(follower).Seat}, []int{3, 3})
}

func TestAKeyedRoomIsShownLootedAndFought(t *testing.T) {
	p := newParty(t)
	p.referee.Refused("pick a dungeon", `{"type":"room","room":1}`)
	p.referee.Refused(`no dungeon named "Loft"`, `{"type":"place","place":"dungeon","dungeon":"Loft"}`)
	p.referee.Do(`{"type":"place","place":"dungeon","dungeon":"cellar"}`)
	p.referee.Refused("one of its rooms", `{"type":"room","room":3}`)
	p.referee.Refused("one of its rooms", `{"type":"room","room":0,"action":"show"}`)
	p.referee.Refused("the room has none", `{"type":"room","room":1,"action":"loot"}`)
	p.referee.Sees(p.referee.Do(`{"type":"room","room":0}`), "The referee turns to Cellar.")
	p.referee.Sees(p.referee.Do(`{"type":"room","room":2}`), "The referee turns to Vault.")
	p.ann.Sees(p.referee.Do(`{"type":"room","room":1,"action":"show"}`), "It is dark.")
	p.referee.Do(`{"type":"room","room":2,"action":"loot"}`)
	p.referee.Do(`{"type":"room","room":2,"action":"fight"}`)
	state := p.ann.State()
	equal(t, "the ropes", state.Stash[0].Count, 2)
	equal(t, "the monster", state.Monsters[0].Name, "Imp")
	equal(t, "the monsters act first", state.Fight.Monsters, true)
}

func TestAnEncounterIsDismissedOrSetOut(t *testing.T) {
	p := newParty(t)
	for _, action := range []string{"dismiss", "set-out"} {
		p.referee.Do(`{"type":"encounter","action":"draw","table":"Attic"}`)
		p.referee.Do(`{"type":"encounter","action":%q}`, action)
		p.referee.Refused("no encounter is waiting", `{"type":"encounter","action":%q}`, action)
	}
	equal(t, "the monsters", len(p.referee.State().Monsters), 2)
}

func TestTheClockTheMapAndTheSettingsChange(t *testing.T) {
	p := newParty(t)
	p.referee.Do(`{"type":"settings","torchDie":"d10","minutes":60}`)
	settings := rules.Settings{TorchDie: 10, BusyHands: true, ReturnEncounters: true}
	equal(t, "the settings", p.ann.State().Settings, settings)
	p.referee.Do(`{"type":"time"}`)
	p.referee.Do(`{"type":"place","place":"outdoors"}`)
	p.referee.Refused(`no terrain named ""`, `{"type":"hex","q":5,"r":5}`)
	p.ann.Sees(p.referee.Do(`{"type":"hex","q":1,"r":-1,"terrain":"Hills"}`))
	p.referee.Do(`{"type":"travel","q":1,"r":-1}`)
	state := p.ann.State()
	equal(t, "the minutes", state.Clock.Minutes, 60+10+240)
	equal(t, "the party's hex", state.Map.At, rules.Spot{Q: 1, R: -1})
	equal(t, "its terrain", state.Map.Hexes["1,-1"].Terrain, "Hills")
}
