package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"testing"

	"github.com/rollbook/rollbook/internal/testing/browsertest"
)

func TestTheDicePageDrawsAsYouTypeAndCanBeShared(t *testing.T) {
	browser := browsertest.Start(t)
	tab := browser.Open(newSite(t).url+"/dice", 360)
	tab.Tap("at most")
	tab.Fill("textarea", "2d")
	browsertest.Eval[bool](tab, `return document.querySelector(".chart") ? null : true`)
	tab.Fill("textarea", "2d20kh1\n1d6 + oops")
	tab.Shows("mean 13.825 (553/40)", `Found "oops"`)
	wantText(t, "the view", tab.Ticked(".views"), "at most")
	tab.TapIn("form", "Roll")
	tab.Shows("dropped")
	tab.Fits()
	browser.Open(browsertest.Eval[string](tab, "return location.href"), 1280).Shows("mean 13.825")
}

func TestWhatIsTooMuchForOddsCanStillBeRolled(t *testing.T) {
	v := newSite(t).guest().post("/dice", "q="+url.QueryEscape("9999d9999\n1d1+6"))
	v.sees(http.StatusOK, "too much work", "and 9799 more", "From 7 to 7")
	v.get("/dice/odds.csv?q=d2").sees(http.StatusOK, "1d2,2,0.5,0.5,1,1,2")
}

func TestSlowWorkHoldsUpNoQuickWork(t *testing.T) {
	l, inSlowLane := newLanes(), make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	tries, done := 0, make(chan error)
	go func() {
		done <- l.run(ctx, func(ctx context.Context) error {
			if tries++; tries == 2 {
				close(inSlowLane)
			}
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	<-inSlowLane
	if err := l.run(t.Context(), func(context.Context) error { return nil }); err != nil {
		t.Error(err)
	}
	if cancel(); !errors.Is(<-done, context.Canceled) {
		t.Error("the slow work was not cancelled")
	}
}

func TestAReaderCanTurnOnOdds(t *testing.T) {
	v := newSite(t).host().post("/paper", "race=elf&class=knight")
	v.post(v.path, "options&show-odds=on&stamp="+v.field("stamp"))
	v.post(v.path, "tool=check&score=charm&difficulty=12&stamp="+v.field("stamp"))
	v.sees(http.StatusOK, "No Magic</td><td>27.78%", "With Magic</td><td>74.07%")
	v.post(v.path, "move=roll-0-0-false&stamp="+v.field("stamp"))
	v.post(v.path, "tool=fight&stamp="+v.field("stamp")).sees(http.StatusOK, "<th>Win</th>", "With Magic</td>")
}
