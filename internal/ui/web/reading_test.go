package web

import (
	"net/http"
	"strings"
	"testing"
)

const ferry = `---
title: The <b>Ferry</b> / 1
---
## 1
<script>alert(1)</script> [Run](javascript:alert(1)) ![A map](art/map.svg)
@check Charm 10
- [Cross](#2)
## 2
@ending victory
`

const ferryPath = "/books/The%20%3Cb%3EFerry%3C%2Fb%3E%20%2F%201"

func withFerry(t *testing.T) *site {
	t.Helper()
	s := newSite(t)
	files := map[string]string{"ferry.md": ferry, "map.svg": "<svg/>"}
	s.host().upload("/books", files).sees(http.StatusOK, "The <b>Ferry</b>")
	return s
}

func TestAFaultyUploadGetsAllItsErrors(t *testing.T) {
	host := newSite(t).host()
	const faulty = "---\ntitle: A\nfoes: {Wolf: {endurance: 1}}\n---\n## 1\n@fight Wolff\n- win: [On](#9)"
	host.upload("/books", map[string]string{"a.md": faulty})
	host.sees(http.StatusUnprocessableEntity,
		"a.md, line 6:</b> no foe named Wolff; did you mean Wolf?",
		"line 7:</b> no section named 9",
	)
	host.upload("/books", map[string]string{"ferry.md": ferry})
	host.sees(http.StatusUnprocessableEntity, "the picture art/map.svg is missing")
}

func TestWhatAuthorsAndReadersWriteStaysText(t *testing.T) {
	v := withFerry(t).guest().post(ferryPath, "name=<i>Ann").sees(http.StatusOK, "<script>alert(1)</script>", "<i>Ann")
	for _, markup := range []string{"<script>alert", "<i>Ann", "<b>Ferry", "javascript:"} {
		if strings.Contains(v.body, markup) {
			t.Errorf("the page holds %s", markup)
		}
	}
	v.get(ferryPath+"/picture?path=art%2Fmap.svg").sees(http.StatusOK, "<svg/>")
	if !strings.Contains(v.answer.Get("Content-Security-Policy"), "sandbox") {
		t.Error("a picture can run script")
	}
}

func TestSendingAFormTwiceActsOnce(t *testing.T) {
	v := withFerry(t).host()
	hero := "save=" + v.get(ferryPath).field("save")
	save := v.post(ferryPath, hero).path
	if again := v.post(ferryPath, hero).path; again != save {
		t.Errorf("two heroes were made: %s and %s", save, again)
	}
	move := "move=roll-0-0-false&stamp=" + v.field("stamp")
	stamp := v.post(save, move).sees(http.StatusOK, "Cross").field("stamp")
	if v.post(save, move).sees(http.StatusConflict, "nothing was done twice").field("stamp") != stamp {
		t.Error("the second click changed the game")
	}
}

func TestARefusedFormKeepsWhatWasTyped(t *testing.T) {
	v := newSite(t).host().post("/paper", "name=Ann&scores=points&dexterity=9")
	v.sees(http.StatusUnprocessableEntity, "Share exactly 12 points; these add up to 18.", `value="Ann"`, `value="9"`)
	v.post("/paper", "").post(v.path, "tool=fight&name=Grub&endurance=0&stamp="+v.field("stamp"))
	v.sees(http.StatusUnprocessableEntity, "Grub needs at least 1 Endurance.", `value="Grub"`)
}

func TestSavesBelongToTheirOwnersAndBooksToTheHost(t *testing.T) {
	s := withFerry(t)
	ann, bob := s.guest(), s.guest()
	save := ann.post(ferryPath, "").sees(http.StatusOK).path
	bob.post(save+"/delete", "").get(save).sees(http.StatusNotFound)
	s.host().get(save).sees(http.StatusNotFound)
	ann.get(save).sees(http.StatusOK)

	bob.post(ferryPath+"/remove", "").sees(http.StatusForbidden)
	bob.get("/host/guess").sees(http.StatusForbidden)
	secret, _ := s.Store.NewHostToken(t.Context())
	bob.get("/host/"+secret).post(ferryPath+"/remove", "").sees(http.StatusOK)
	ann.get(save).sees(http.StatusNotFound, "add it, and its saves will open again")
}

func TestOtherSitesAreRefused(t *testing.T) {
	for header, want := range map[[2]string]int{
		{"Host", "evil.example"}:           http.StatusMisdirectedRequest,
		{"Origin", "https://evil.example"}: http.StatusForbidden,
		{"Sec-Fetch-Site", "cross-site"}:   http.StatusForbidden,
	} {
		v := newSite(t).host()
		v.header.Set(header[0], header[1])
		v.post("/paper", "").sees(want)
	}
}
