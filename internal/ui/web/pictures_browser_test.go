package web

import (
	"net/http"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestAShownMapOpensOnAPhoneAndFollowsItsCover(t *testing.T) {
	browser := browsertest.Start(t)
	s := newSite(t)
	api := s.newTable("quill")
	player := api.join("Ann")
	api.addPicture("map.png", plainMap(255)).sees(http.StatusOK)
	sit := func(no int, width int64) *browsertest.Tab {
		tab := browser.Open(s.url+api.linkTo(no), width)
		tab.Tap("Take my seat")
		return tab
	}
	// viewerHas waits until the open viewer's picture meets a condition.
	viewerHas := func(tab *browsertest.Tab, condition string) {
		browsertest.Eval[bool](tab, `const image = document.querySelector("#viewer[open] img");
			return image?.naturalWidth > 0 && `+condition+` || undefined`)
	}
	referee := sit(1, 1280)
	phone := sit(2, 360)
	referee.Tap("Pictures")
	referee.Tap("Part by part")
	referee.Shows("Not shown yet")
	api.do(`{"type":"cover-picture","name":"map.png","all":true}`)
	api.do(`{"type":"show-picture","name":"map.png"}`)
	viewerHas(phone, "true")
	phone.Press("+")
	viewerHas(phone, `image.style.transform.includes("scale(1.5)")`)
	address := browsertest.Eval[string](phone, `return document.querySelector("#viewer img").src`)

	browsertest.Eval[bool](referee, `for (const cell of document.querySelectorAll("[value=A1], [value=B2]")) cell.click();
		return true`)
	referee.TapIn(".cover-tools", "Uncover")
	viewerHas(phone, `image.src !== "`+address+`" && image.style.transform.includes("scale(1.5)")`)
	player.seesCells("..## ..##")
	referee.Audit()

	referee.Tap("Put away")
	browsertest.Eval[bool](phone, `return !document.querySelector("#viewer") || undefined`)
}
