package web

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/rollbook/rollbook/internal/tabletop/glog"
	"github.com/rollbook/rollbook/internal/tabletop/quill"
	"github.com/rollbook/rollbook/internal/tabletop/table"
)

const (
	beastsPack = "format: 1\nmonsters: {Bog Imp: {hp: 3}}"
	lairPack   = "format: 1\ndungeons:\n  Sump:\n    rooms: [{name: Drain, monsters: [2 Bog Imp]}]"
)

func (s seat) addPack(file, text string) *visitor {
	body, _ := json.Marshal(table.Pack{File: file, Text: text})
	return s.postJSON(s.base+"/packs", string(body))
}

func (s seat) call(method, path, body string) *visitor {
	return s.send(method, s.base+path, "application/json", strings.NewReader(body))
}

func (s seat) hasPacks(want string) {
	s.site.t.Helper()
	var ids []string
	for _, layer := range decode[struct{ Packs []table.Layer }](s.get(s.base + "/packs")).Packs {
		if !layer.Off {
			ids = append(ids, layer.ID)
		}
	}
	if got := strings.Join(ids, " "); got != want {
		s.site.t.Errorf("the packs are %s, want %s", got, want)
	}
}

// inBrowser gives a visitor at the page of one of the table's seats, and that page's path.
func (s seat) inBrowser(no int) (*visitor, string) {
	browser := s.site.guest().post(s.linkTo(no), "").sees(http.StatusOK)
	return browser, browser.path
}

func attribute(node *html.Node, key string) (string, bool) {
	i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
	if i < 0 {
		return "", false
	}
	return node.Attr[i].Val, true
}

// entryForm gives the address of the entry's form on the last page, and what a browser would send of it.
func (v *visitor) entryForm() (action string, values url.Values) {
	values = url.Values{}
	document, _ := html.Parse(strings.NewReader(v.body))
	for form := range document.Descendants() {
		if id, _ := attribute(form, "id"); id == "entry-form" {
			action, _ = attribute(form, "action")
			for node := range form.Descendants() {
				addControl(values, node)
			}
		}
	}
	return action, values
}

func addControl(values url.Values, node *html.Node) {
	name, _ := attribute(node, "name")
	value, _ := attribute(node, "value")
	kind, _ := attribute(node, "type")
	_, checked := attribute(node, "checked")
	_, selected := attribute(node, "selected")
	switch {
	case node.Data == "input" && (kind != "checkbox" || checked):
		values.Add(name, value)
	case node.Data == "textarea" && node.FirstChild != nil:
		values.Add(name, strings.ReplaceAll(node.FirstChild.Data, "\n", "\r\n"))
	case selected:
		name, _ = attribute(node.Parent, "name")
		values.Add(name, node.FirstChild.Data)
	}
}

// sendEntry sends the entry's form, with some names and values in pairs typed into it.
func (v *visitor) sendEntry(typed ...string) *visitor {
	action, values := v.entryForm()
	for pair := range slices.Chunk(typed, 2) {
		values.Set(pair[0], pair[1])
	}
	return v.post(action, values.Encode())
}

func TestPacksStackAndKeepTheNamesThatOthersUse(t *testing.T) {
	s := newSite(t)
	referee := s.newTable("glog")
	referee.addPack("lair.yaml", lairPack).sees(http.StatusUnprocessableEntity, "lair.yaml:4: no monster named Bog Imp")
	referee.addPack("beasts.yaml", beastsPack).sees(http.StatusOK)
	referee.addPack("lair.yaml", lairPack).sees(http.StatusOK)
	referee.call("DELETE", "/packs/beasts.yaml", "").sees(http.StatusUnprocessableEntity, "lair.yaml:4")
	referee.call("PATCH", "/packs/lair.yaml", `{"position":1}`).sees(http.StatusUnprocessableEntity, "lair.yaml:4")
	referee.addPack("beasts.yaml", "format: 1").sees(http.StatusUnprocessableEntity, "lair.yaml:4")
	referee.addPack("own", beastsPack).sees(http.StatusUnprocessableEntity, "a file name")

	referee.addPack("big.yaml", "format: 1\nmonsters: {bog imp: {hp: 30}}").sees(http.StatusOK)
	referee.call("GET", "/content/monsters/Bog Imp", "").sees(http.StatusOK, `"hp":"30"`)
	referee.call("PATCH", "/packs/big.yaml", `{"position":1}`).sees(http.StatusOK)
	referee.call("GET", "/content/monsters/Bog Imp", "").sees(http.StatusOK, `"hp":"3"`)

	referee.call("PATCH", "/packs/built-in", `{"off":true}`).sees(http.StatusUnprocessableEntity, "no class")
	referee.call("PUT", "/content/classes/Eeler", `{"entry":{"skills":["Eels"]}}`).sees(http.StatusOK)
	referee.call("PATCH", "/packs/built-in", `{"off":true}`).sees(http.StatusOK)
	referee.do(`{"type":"create"}`)
	referee.do(`{"type":"place","place":"outdoors"}`)
	referee.get(referee.base).sees(http.StatusOK, "Eeler", "Wilds")

	s.stop()
	s.start()
	twin := s.seated(s.host().postJSON("/api/v1/tables/import", referee.get(referee.base+"/export").body))
	for _, at := range []seat{referee, twin} {
		at.hasPacks("big.yaml beasts.yaml lair.yaml own")
		at.do(`{"type":"summon","monster":"Bog Imp"}`)
	}
	referee.putPack(beastsPack).sees(http.StatusOK)
	referee.hasPacks("built-in p.yaml own")
	referee.do(`{"type":"create","class":"Eeler"}`)
}

func TestEveryPackDownloadsAndLoadsAgain(t *testing.T) {
	s := newSite(t)
	for rules, kind := range map[string]string{"glog": "classes", "quill": "callings"} {
		from := s.newTable(rules)
		from.call("PUT", "/content/"+kind+"/Eeler", `{"entry":{"text":"Says: “hm”\n\n- wet"}}`).sees(http.StatusOK)
		to := s.newTable(rules)
		to.addPack("base.yaml", from.get(from.base+"/packs/built-in").body).sees(http.StatusOK)
		to.call("PATCH", "/packs/built-in", `{"off":true}`).sees(http.StatusOK)
		to.addPack("mine.yaml", from.get(from.base+"/packs/own").body).sees(http.StatusOK)
		to.call("GET", "/content/"+kind+"/eeler", "").sees(http.StatusOK, `Says: “hm”\n\n- wet`)
	}
}

func TestAMonsterIsWrittenInAForm(t *testing.T) {
	referee := newSite(t).newTable("glog")
	browser, path := referee.inBrowser(1)
	browser.get(path+"?page=homebrew&kind=monsters&new").sendEntry("name", "Bog Imp", "add-row", "f.attacks")
	browser.sendEntry("add-row", "f.attacks")
	browser.sendEntry("f.hp", "2d4", "f.attacks.1.name", "Nip", "f.attacks.1.damage", "lots")
	browser.sees(http.StatusUnprocessableEntity, `value="Bog Imp"`, `value="Nip"`, `Damage: "lots"`)
	_, atFault, _ := strings.Cut(browser.body, `name="f.attacks.1.damage" value="lots"`)
	if control, _, _ := strings.Cut(atFault, ">"); !strings.Contains(control, "aria-invalid") {
		t.Errorf("the damage is not marked: %s", browser.body)
	}
	browser.sendEntry("f.attacks.1.damage", "1d4").sees(http.StatusOK, "Saved")
	want := `"entry":{"hp":"2d4","attacks":[{"name":"Nip","damage":"1d4"}]}`
	referee.call("GET", "/content/monsters/Bog Imp", "").sees(http.StatusOK, want)
	referee.do(`{"type":"summon","monster":"Bog Imp"}`)

	edit := path + "?page=homebrew&kind=monsters&name=Bog+Imp"
	browser.get(edit+"&copy").sendEntry("name", "bog imp").sees(http.StatusUnprocessableEntity, "there already")
	browser.sendEntry("name", "Fen Imp", "remove-row", "f.attacks.0").sendEntry().sees(http.StatusOK)
	referee.call("GET", "/content/monsters/Fen Imp", "").sees(http.StatusOK, `"entry":{"hp":"2d4"}`)

	browser.get(path+"?page=homebrew&kind=dungeons&new").sendEntry("name", "Sump").sees(http.StatusOK, "New room")
	browser.get(path+"?page=homebrew&kind=dungeons&name=Sump&no=1&new").sendEntry("f.monsters", "2 Bog Imp")
	browser.sendEntry("name", "Deep Sump").sees(http.StatusOK, "1. No name")
	browser.get(edit).sendEntry("name", "Imp").sees(http.StatusUnprocessableEntity, "in Deep Sump, no monster named")
	remove := path + "/content/remove?page=homebrew&kind=monsters&name=Bog+Imp"
	browser.post(remove, "").sees(http.StatusUnprocessableEntity, "own-pack.yaml:")
	referee.call("DELETE", "/content/dungeons/Deep Sump?no=1", "").sees(http.StatusOK)
	browser.post(remove, "").sees(http.StatusOK)
	browser.get(edit).sees(http.StatusOK, "There is no monster named")
	browser.get(path+"?page=homebrew&q=fen").sees(http.StatusOK, "Fen Imp")
}

// Each entry of a built-in pack is opened and saved untouched, and the reader must then make the same of it.
func TestAFormLosesNothing(t *testing.T) {
	s := newSite(t)
	resaved := func(game *table.Game) []byte {
		referee := s.newTable(game.ID)
		browser, path := referee.inBrowser(1)
		for _, kind := range game.Kinds {
			list := decode[struct{ Entries []table.Written }](referee.get(referee.base + "/content/" + kind.Key))
			for _, entry := range largest(list.Entries) {
				address := path + "?page=homebrew&kind=" + kind.Key + "&name=" + url.QueryEscape(entry.Name)
				browser.get(address).sendEntry().sees(http.StatusOK, "Saved")
				if kind.Numbered != nil {
					browser.get(address+"&no=2").sendEntry().sees(http.StatusOK, "Saved")
				}
			}
		}
		return []byte(referee.get(referee.base + "/packs/own").body)
	}
	glogPack, err := glog.ReadPack("own", resaved(glog.Rules.Game()))
	sameMeaning(t, glog.BuiltIn(), glogPack, err)
	quillPack, err := quill.ReadPack("own", resaved(quill.Rules.Game()))
	sameMeaning(t, quill.BuiltIn(), quillPack, err)
}

// largest gives the few entries that have the most in them.
func largest(entries []table.Written) []table.Written {
	size := func(entry table.Written) int {
		_, lines := entry.Body.YAML()
		return len(lines)
	}
	slices.SortStableFunc(entries, func(a, b table.Written) int { return size(b) - size(a) })
	return entries[:min(3, len(entries))]
}

func sameMeaning(t *testing.T, want, got any, err error) {
	t.Helper()
	wantJSON, _ := json.MarshalIndent(want, "", " ")
	gotJSON, _ := json.MarshalIndent(got, "", " ")
	if diff := cmp.Diff(string(wantJSON), string(gotJSON)); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestWhatAFormCannotShowIsKept(t *testing.T) {
	referee := newSite(t).newTable("glog")
	browser, path := referee.inBrowser(1)
	const entry = `{"skills":["Two\nlines"]}`
	referee.call("PUT", "/content/classes/Odd", `{"entry":`+entry+`}`).sees(http.StatusOK)
	browser.get(path+"?page=homebrew&kind=classes&name=Odd").sees(http.StatusOK, "Other keys").sendEntry()
	referee.call("GET", "/content/classes/Odd", "").sees(http.StatusOK, `"entry":`+entry)
}

func TestPlayersLearnNothingOfThePacks(t *testing.T) {
	referee := newSite(t).newTable("glog")
	player := referee.join("Ann")
	referee.addPack("Hush.yaml", "format: 1\nmonsters: {Hush Imp: {hp: 3}}").sees(http.StatusOK)
	referee.do(`{"type":"keep","kind":"monsters","name":"Hush Hound","yaml":"hp: 4"}`)
	referee.try(`{"type":"keep","kind":"monsters","name":"Hush Imp","yaml":"hp: 4"}`).
		sees(http.StatusUnprocessableEntity, "there already")
	referee.call("PUT", "/content/monsters/X", `{"entry":{"hp":1,"attacks":[{"name":"Nip","dodge":"ez"}]}}`).
		sees(http.StatusUnprocessableEntity, `"field":"attacks.0.dodge"`)
	referee.call("GET", "/content/monsters/Hush Hound", "").sees(http.StatusOK, `"pack":"own"`)

	player.try(`{"type":"keep","kind":"monsters","name":"Mine","yaml":"hp: 4"}`).sees(http.StatusForbidden)
	for _, route := range []string{
		"GET /packs", "POST /packs", "POST /packs/zip", "GET /packs/own", "GET /packs/own/zip", "PATCH /packs/built-in",
		"DELETE /packs/x", "GET /content", "GET /content/monsters", "GET /content/monsters/x",
		"PUT /content/monsters/x", "DELETE /content/monsters/x",
	} {
		method, path, _ := strings.Cut(route, " ")
		player.call(method, path, `{"entry":{}}`).sees(http.StatusForbidden)
	}
	browser, path := referee.inBrowser(2)
	browser.get(path + "/packs/own").sees(http.StatusForbidden)
	for _, route := range []string{"/content", "/content/remove", "/packs", "/packs/arrange"} {
		browser.post(path+route+"?page=homebrew&kind=monsters&name=x", "").sees(http.StatusForbidden)
	}
	seen := player.get(player.base).body + player.get(player.base+"/log").body +
		browser.get(path+"?page=homebrew&kind=monsters").body + browser.get(path+"?page=log").body
	if strings.Contains(seen, "Hush") {
		t.Errorf("a player sees a name from a pack:\n%s", seen)
	}
}

func TestAZipBringsAPackAndItsPictures(t *testing.T) {
	s := newSite(t)
	var picture, data bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8)))
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"Fen/fen.yaml":            "format: 1\nmonsters: {Bog Imp: {hp: 3, picture: imp.png}}",
		"Fen/art/imp.png":         picture.String(),
		"__MACOSX/Fen/._fen.yaml": "junk",
	} {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(text))
	}
	_ = archive.Close()
	browser, path := s.newTable("glog").inBrowser(1)
	browser.upload(path+"/packs", map[string]string{"Fen.zip": data.String()}).sees(http.StatusOK, "fen.yaml")

	other := s.newTable("glog")
	other.call("POST", "/packs/zip", browser.get(path+"/packs/fen.yaml/zip").body).sees(http.StatusOK, "fen.yaml")
	other.get(other.base).sees(http.StatusOK, "imp.png")
}
