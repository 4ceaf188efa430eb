package web

import (
	"net/http"
	"strings"
	"testing"
)

func TestARoomCanLeadToRoomsThatAreNotWritten(t *testing.T) {
	referee := newSite(t).newTable("glog")
	referee.call("PUT", "/content/dungeons/Sump", `{"entry":{"text":"Wet."}}`).sees(http.StatusOK)
	browser, path := referee.inBrowser(1)
	browser.get(path + "?page=homebrew&kind=dungeons&name=Sump&no=1&new")
	browser.sendEntry().sees(http.StatusUnprocessableEntity, "room is blank")
	browser.sendEntry("f.exits", "2, 300").sees(http.StatusUnprocessableEntity, "too far past the last")
	browser.sendEntry("f.exits", "2, 3\r\n4").sees(http.StatusOK, "Also added: empty rooms 2 to 4.", "4. Empty")
	referee.call("GET", "/content/dungeons/Sump?no=1", "").sees(http.StatusOK, `["2","3","4"]`)
}

func TestOneButtonAddsWhatIsMissingAndSaves(t *testing.T) {
	referee := newSite(t).newTable("glog")
	browser, path := referee.inBrowser(1)
	browser.get(path + "?page=homebrew&kind=classes&new")
	browser.sendEntry("name", "Eeler", "f.equipment", "2 Creel\ncreel\nGaff")
	browser.sees(http.StatusUnprocessableEntity, `value="item:Creel;item:Gaff"`)
	browser.sendEntry("add-missing", "item:Creel;item:Gaff").sees(http.StatusOK, "Also added: Creel as a plain item")
	referee.call("GET", "/content/items/Gaff", "").sees(http.StatusOK)

	browser.get(path + "?page=homebrew&kind=monsters&new")
	browser.sendEntry("name", "Eel", "f.immune", "Damp").sees(http.StatusUnprocessableEntity, "Add Damp as a plain")
	browser.sendEntry("add-missing", "condition:Damp").sees(http.StatusUnprocessableEntity, "no HP")
	referee.call("GET", "/content/conditions/Damp", "").sees(http.StatusNotFound)
	browser.sendEntry("f.hp", "2 HD", "add-missing", "condition:Damp").sees(http.StatusOK)
}

func TestCreaturesOnTheTableFollowAnEditAndFoldALongText(t *testing.T) {
	for _, game := range []struct{ rules, kind, keys, setOut string }{
		{"glog", "monsters", `"hp":"7","attacks":[{"name":"Nip","damage":"2d10"}]`, `"summon","monster":"Eel"`},
		{"quill", "npcs", `"health":"7","damage":"2d10"`, `"bring","npc":"Eel"`},
	} {
		referee := newSite(t).newTable(game.rules)
		write := func(keys string) {
			referee.call("PUT", "/content/"+game.kind+"/Eel", `{"entry":{`+keys+`}}`).sees(http.StatusOK)
		}
		write(game.keys)
		referee.do(`{"type":%s}`, game.setOut)
		write(strings.Replace(game.keys, "2d10", "3d12", 1) + `,"text":"` + strings.Repeat("It writhes. ", 40) + `"`)
		browser, _ := referee.inBrowser(1)
		browser.sees(http.StatusOK, "3d12", "Changed to match the pack: Eel.", `class="long-text"`)
	}
}
