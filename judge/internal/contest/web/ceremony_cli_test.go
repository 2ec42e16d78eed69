package web_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

// ranking is the API's standings from the bottom up, each row as its rank, account, score and number of stars.
func ranking(v *servetest.Visitor, query string) (rows []string) {
	var standings struct {
		Rules string
		Rows  []struct {
			Rank, Solved, Score int
			Account             string
			Problems            map[string]struct{ First bool }
		}
	}
	v.Get("/api/v1/standings" + query).Wants(200).Decode(&standings)
	for _, row := range slices.Backward(standings.Rows) {
		if standings.Rules == "icpc" {
			row.Score = row.Solved
		}
		var stars int
		for _, cell := range row.Problems {
			if cell.First {
				stars++
			}
		}
		rows = append(rows, fmt.Sprint(row.Rank, " ", row.Account, " ", row.Score, " ", stars))
	}
	return rows
}

// ceremonyScript reads the screen as ranking reads the API.
const ceremonyScript = `
	const page = document.querySelector("#ceremony");
	const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
	const line = (row) => Number(row.style.getPropertyValue("--line-number"));
	const describe = (row) => [row.querySelector(".rank").textContent.replace("–", 0), row.dataset.team,
		row.querySelector(".score").textContent, row.querySelectorAll(".first").length].join(" ");
	const fromBottom = () => [...page.querySelectorAll("li")].sort((a, b) => b.ariaPosInSet - a.ariaPosInSet);
	const lowest = (count) => fromBottom().slice(0, count).map(describe).join();
	const settled = () => {
		const highest = fromBottom().findLast((row) => row.matches(".settled"));
		return highest.ariaSetSize - highest.ariaPosInSet + 1;
	};
	const rowsMove = () => {
		press("PageDown");
		return document.getAnimations().some((animation) => animation.transitionProperty === "transform");
	};
	// playAll returns each row as it was last seen, and fails if the current one is ever off the screen.
	const playAll = () => {
		const seen = [];
		for (let current; (current = page.querySelector(".current")); press("PageDown")) {
			const rows = Number(page.querySelector("ol").style.getPropertyValue("--rows"));
			if (line(current) < 0 || line(current) >= rows) throw new Error("the current team is not in view");
			fromBottom().forEach((row) => (seen[row.ariaSetSize - row.ariaPosInSet] = row));
		}
		return seen.map(describe).join();
	};`

func (b boardTab) wantsOfCeremony(expression, want string) {
	b.Helper()
	b.Wants("(() => {"+ceremonyScript+"return "+expression+"})()", want)
}

func TestTheCeremonyInABrowser(t *testing.T) {
	testkit.Slow(t)
	start := time.Now().Add(-time.Hour).Truncate(time.Second)
	s := servetest.Serve(t, servetest.Timed("icpc", start, 5*time.Hour, 0), sumsCalled("two", "three"))
	roster := []string{"id,name", "t0,<img src=x> {rank}"}
	for i := 1; i < 14; i++ {
		roster = append(roster, fmt.Sprintf("t%d,Team number %d", i, i))
	}
	s.Write(testkit.Files{"teams.csv": strings.Join(roster, "\n")})
	var imported struct{ Accounts []servetest.Credentials }
	s.Judge("accounts", "import", "teams.csv", "--format=json").Wants(0).Decode(&imported)
	teams := imported.Accounts
	s.Judge("accounts", "set", "t2", "t5", "t8", "t11", "--unofficial").Wants(0)
	rng := rand.New(rand.NewPCG(1, 2))
	sendSome := func(count int) {
		for range count {
			team := s.LogIn(servetest.Credentials{Token: teams[rng.IntN(len(teams))].Token})
			source := []string{fixture.SumPython, fixture.SumPython, servetest.WrongSum}[rng.IntN(3)]
			team.SubmitTo([]string{"A", "B", "C"}[rng.IntN(3)], source)
		}
	}
	jury := s.LogIn(s.Ready.Jury)
	sendSome(5)
	frozenFrom := time.Now()
	sendSome(14)
	jury.AwaitText("/metrics", "queenside_jobs 0")
	jury.Get("/jury/ceremony").Wants(200, "once the contest is over")
	duration, freeze := time.Since(start), time.Since(frozenFrom)

	tab := boardTab{Tab: browser.Open(t), server: s}
	tab.Resize(1280, 720)
	tab.logIn(s.Ready.Jury)
	var frozen []string
	for _, rules := range []string{"oi", "ioi", "icpc"} {
		s.RestartWith(servetest.Timed(rules, start, duration, freeze))
		frozen = ranking(jury, "?view=public")
		tab.open("/jury")
		tab.Click("a[href$=ceremony]")
		tab.Click("#ceremony-begin:enabled")
		tab.wantsOfCeremony("lowest(5)", strings.Join(frozen[:5], ","))
		tab.wantsOfCeremony("playAll()", strings.Join(ranking(jury, ""), ","))
		tab.Shows("#ceremony-end", "Everybody else still sees the frozen ones")
		tab.Press(kb.Home)
		tab.wantsOfCeremony("lowest(5)", strings.Join(frozen[:5], ","))
	}

	const step = "page.dataset.step"
	for _, key := range []string{kb.ArrowRight, " ", kb.PageDown, kb.Enter, kb.ArrowDown, kb.ArrowLeft} {
		tab.Press(key)
	}
	tab.Click("#ceremony-rows")
	tab.wantsOfCeremony(step, "5")
	tab.Wants("(window.isOld = true, location.reload(), true)", "true")
	tab.wantsOfCeremony("!window.isOld && "+step, "5")
	tab.Fits("ceremony")
	tab.wantsOfCeremony("rowsMove()", "true")
	tab.Press("f")
	tab.Wants("document.fullscreenElement?.id", "ceremony")
	tab.Run(`Storage.prototype.setItem = () => { throw new Error("it is full") }`) // The show goes on.
	tab.Type("#ceremony-jump input", "3\r")
	tab.wantsOfCeremony("settled()", "11")
	if got := ranking(jury, "?view=public"); !slices.Equal(got, frozen) {
		t.Errorf("the public standings have become %q", got)
	}

	s.Judge("accounts", "disable", teams[0].Name).Wants(0)
	jury.Post("/jury/practice", "after", "practice").Wants(303) // Any event has the page look again.
	tab.Click("#ceremony-changed:not([hidden]) button")
	tab.wantsOfCeremony("settled()", "10")
	tab.wantsOfCeremony("(playAll(), page.querySelectorAll('img').length)", "0")
	tab.Click("#ceremony-thaw")
	tab.Click("#confirm")
	tab.Shows("#jury-clock", "Thawed")
}
