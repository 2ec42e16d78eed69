package service_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

var localhost = netip.MustParseAddr("127.0.0.1")

// hall is a public contest that began an hour ago, and lasts for five.
type hall struct {
	court
	ann, bo, visitor record.Account
}

func newHall(t *testing.T, style rules.Rules, adjustments ...func(*rules.Contest)) hall {
	testkit.Slow(t)
	adjustments = append(adjustments, func(c *rules.Contest) {
		c.Public = true
		c.Start = c.Start.Truncate(time.Second)
	})
	c := contesttest.Start(t, style, -time.Hour, adjustments...)
	h := hall{court: court{Contest: c, t: t, head: c.Add("head", record.Jury).Account}}
	h.ann, h.bo = c.Add("ann", record.Contestant).Account, c.Add("bo", record.Contestant).Account
	return h
}

func frozenFromMinute30(c *rules.Contest) { c.Freeze = 270 * time.Minute }

// send stores a submission that was made some minutes into the contest. Unless the verdict is empty, it is judged.
func (h hall) send(account record.Account, problemID string, minute int, verdict result.Verdict) int64 {
	s := record.Submission{Language: "python", File: "a.py"}
	s.Account, s.Problem, s.At = account.ID, problemID, h.State().Start.Add(time.Duration(minute)*time.Minute)
	testkit.Must(h.t, h.DB().Submit(&s, record.Receipt{}, []byte("print(3)")))
	testkit.Must(h.t, h.RereadLog())
	if verdict != "" {
		testkit.Must(h.t, h.FinishCases(db.Judging{ID: s.Judging, Problem: problemID}, verdict))
	}
	return s.ID
}

func (h hall) view(reader record.Account) icpc.View {
	view, err := h.As(reader).ICPC()
	testkit.Must(h.t, err)
	return view
}

// wants compares some properties of each object that a reader gets.
func (h hall) wants(reader record.Account, of icpc.Type, properties, want string) {
	h.t.Helper()
	var objects []string
	for data := range h.view(reader).All(of) {
		var object map[string]any
		testkit.Must(h.t, json.Unmarshal(data, &object))
		var values []string
		for property := range strings.FieldsSeq(properties) {
			values = append(values, strings.ReplaceAll(fmt.Sprint(object[property]), "<nil>", "-"))
		}
		objects = append(objects, strings.Join(values, " "))
	}
	if got := strings.Join(objects, "; "); got != want {
		h.t.Errorf("%q gets the %s\n%s\nwant\n%s", reader.Name, of, got, want)
	}
}

func (h hall) endAtMinute50() {
	end := h.State().Start.Add(50 * time.Minute)
	moveClock(h.t, h.jury(), service.ClockChange{Kind: rules.SettingEnd, End: end.Format(time.RFC3339Nano)})
}

func TestTheICPCAPITellsOthersWhatTheStandingsDo(t *testing.T) {
	h := newHall(t, rules.ICPC, frozenFromMinute30)
	h.send(h.ann, "sum", 5, result.TLE)
	h.send(h.ann, "sum", 10, result.AC)
	h.send(h.ann, "sum", 15, result.WA) // No cell shows what follows a solve.
	h.send(h.bo, "sum", 40, result.AC)
	h.send(h.head, "sum", 6, result.AC)
	h.send(h.bo, "sum", -5, result.AC)
	testkit.Must(t, h.jury().Void(h.send(h.bo, "sum", 7, result.AC), "copied"))

	const verdicts = "submission_id judgement_type_id max_run_time"
	h.wants(h.head, icpc.Judgements, verdicts, "1 TLE 4.321; 2 AC 4.321; 3 WA 4.321; 4 AC 4.321")
	h.wants(h.ann, icpc.Judgements, verdicts, "1 TLE -; 2 AC -; 3 WA -")
	h.wants(h.bo, icpc.Judgements, verdicts, "1 RE -; 2 AC -; 4 AC -")
	h.wants(h.visitor, icpc.Judgements, verdicts+" end_contest_time", "1 RE - 0:05:00.000; 2 AC - 0:10:00.000")
	h.wants(h.visitor, icpc.Submissions, "id language_id files", "1 undisclosed []; 2 undisclosed []; 4 undisclosed []")
	h.wants(h.bo, icpc.Submissions, "id language_id", "1 undisclosed; 2 undisclosed; 4 python3")
	h.wants(h.bo, icpc.Runs, "id run_time", "4-1 0.007")
	h.wants(h.visitor, icpc.Runs, "id", "")
	h.wants(h.head, icpc.Problems, "id test_data_count", "sum 2")
	h.wants(h.bo, icpc.Problems, "id test_data_count", "sum 1")
	h.wants(h.visitor, icpc.Problems, "id test_data_count time_limit", "sum 0 -")
	h.wants(h.head, icpc.Awards, "team_ids", "[2]; [2]; [3]; []; [2]")
	h.wants(h.bo, icpc.Awards, "team_ids", "[2]; [2]; []; []; [2]")

	h.endAtMinute50()
	h.wants(h.visitor, icpc.Judgements, "submission_id", "1; 2")
	moveClock(t, h.jury(), service.ClockChange{Kind: rules.Thawing})
	h.wants(h.visitor, icpc.Judgements, "submission_id", "1; 2; 4")
}

func TestTheICPCAPIHidesWhatOIRulesDo(t *testing.T) {
	h := newHall(t, rules.OI)
	h.send(h.ann, "sum", 5, result.AC)
	h.send(h.ann, "sum", 10, result.WA)
	for _, reader := range []record.Account{h.ann, h.bo, h.visitor} {
		h.wants(reader, icpc.Submissions, "id", "1; 2")
		h.wants(reader, icpc.Judgements, "id", "")
		h.wants(reader, icpc.Runs, "id", "")
		h.wants(reader, icpc.Awards, "team_ids", "[]; []; []; []")
	}
	h.endAtMinute50()
	h.wants(h.ann, icpc.Judgements, "judgement_type_id score", "RE 100; WA 0")
	h.wants(h.bo, icpc.Judgements, "submission_id judgement_type_id score", "2 RE 0")
}

func TestTheICPCAPINamesNoProblemBeforeItsTime(t *testing.T) {
	h := newHall(t, rules.ICPC, func(c *rules.Contest) { c.Start = time.Now().Add(time.Hour) })
	testkit.Must(t, h.jury().Clarify("sum", "Mind the sum"))
	archive := h.Beside("archive", func(l *service.Listing) { l.Settings.Rules = rules.Practice })
	for _, c := range []*service.Contest{h.Contest.Contest, archive} {
		for _, reader := range []record.Account{h.head, h.ann, h.visitor} {
			var feed follower
			feed.readAll(t, c.As(reader))
			if isNamed := strings.Contains(fmt.Sprint(feed.objects), "sum"); isNamed != reader.IsJury() {
				t.Errorf("in %s, %q gets %v", c.ID(), reader.Name, feed.objects)
			}
		}
	}
}

func TestAnExtensionNamesOneLanguageInTheICPCAPI(t *testing.T) {
	h := newHall(t, rules.ICPC)
	h.Edit(func(l *service.Listing) {
		isOther := func(l *lang.Language) bool { return l.ID != "python" && l.ID != "pypy" }
		l.Allowed = slices.DeleteFunc(slices.Clone(l.Allowed), isOther)
	})
	h.wants(h.head, icpc.Languages, "id extensions", "pypy [pypy]; python3 [py py3]")
}

func TestTheICPCAPIKeepsAnAskerUnknown(t *testing.T) {
	h := newHall(t, rules.ICPC)
	testkit.Must(t, h.As(h.ann).Clarify("sum", "Why?"))
	const parts = "id from_team_id to_team_id reply_to_id text"
	testkit.Must(t, h.jury().Answer(record.Answer{Question: 1, Text: "So."}))
	h.wants(h.ann, icpc.Clarifications, parts, "1 2 - - Why?; 1-reply - 2 1 So.")
	h.wants(h.bo, icpc.Clarifications, parts, "")
	testkit.Must(t, h.jury().Answer(record.Answer{Question: 1, Revision: 1, Text: "So.", Public: true}))
	h.wants(h.bo, icpc.Clarifications, parts, "1-reply - - - > Why?\n\nSo.")
	h.wants(h.visitor, icpc.Clarifications, parts, "")
}

func TestTheICPCAPITakesAnOutsiderForAVisitor(t *testing.T) {
	h := newHall(t, rules.ICPC)
	h.send(h.ann, "sum", 5, result.WA)
	testkit.Must(t, h.jury().Clarify("", "Okapi"))
	var anns, visitors follower
	anns.readAll(t, h.As(h.ann))
	h.Edit(func(l *service.Listing) { l.Settings.Groups = []string{"others"} })
	anns.readAll(t, h.As(h.ann))
	visitors.readAll(t, h.As(h.visitor))
	if !maps.Equal(anns.objects, visitors.objects) {
		t.Errorf("an outsider has\n%v\nand a visitor\n%v", anns.objects, visitors.objects)
	}
	_, err := h.As(h.ann).SubmitAsTeam(service.Draft{Problem: "sum", Language: "python3", Source: []byte("1")})
	if !errors.Is(err, service.ErrOutsider) {
		t.Errorf("an outsider's submission gives %v", err)
	}

	h.Edit(func(l *service.Listing) { l.Settings.Public = false })
	_, err = h.As(h.ann).ICPC()
	wantRefusal(t, err, service.NotFound)
	_, err = h.As(h.visitor).ICPC()
	wantRefusal(t, err, service.Unauthenticated)
}

func TestTheICPCAPIFollowsOwnClocks(t *testing.T) {
	h := newHall(t, rules.ICPC, func(c *rules.Contest) { c.Window = time.Hour })
	testkit.Must(t, h.As(h.ann).Start(0))
	_, err := h.As(h.ann).SubmitAsTeam(service.Draft{Problem: "sum", Language: "python3", Source: []byte("1")})
	testkit.Must(t, err)
	testkit.Must(t, h.FinishCases(h.unfinished()[0], result.AC))
	h.wants(h.ann, icpc.Judgements, "judgement_type_id", "AC")
	for _, reader := range []record.Account{h.bo, h.visitor} {
		var feed follower
		feed.readAll(t, h.As(reader))
		if got := fmt.Sprint(feed.objects); strings.Contains(got, "sum") || strings.Contains(got, "submissions/") {
			t.Errorf("while the window is open, %q gets %s", reader.Name, got)
		}
	}
	if got := string(h.view(h.head).One(icpc.Submissions, "1")); !strings.Contains(got, `"contest_time":"0:00:`) {
		t.Errorf("it is not timed from its author's start: %s", got)
	}
}

func TestAVirtualRunGetsNoResultsFromTheICPCAPI(t *testing.T) {
	h := newHall(t, rules.ICPC)
	h.send(h.ann, "sum", 5, result.AC)
	h.endAtMinute50()
	feed, err := h.As(h.bo).OpenFeed("", localhost)
	testkit.Must(t, err)
	testkit.Must(t, h.As(h.bo).StartVirtual())
	_, err = h.As(h.bo).SubmitAsTeam(service.Draft{Problem: "sum", Language: "python3", Source: []byte("1")})
	testkit.Must(t, err)
	h.wants(h.bo, icpc.Submissions, "id", "")
	h.wants(h.bo, icpc.Awards, "team_ids", "[]; []; []; []")
	h.wants(h.head, icpc.Submissions, "id", "1")
	_, err = feed.Next()
	wantRefusal(t, err, service.Forbidden)
}

func TestResultsAreFinalOnlyWhileTheyStand(t *testing.T) {
	h := newHall(t, rules.ICPC, frozenFromMinute30)
	isSet := func(property string) bool {
		return !strings.Contains(string(h.view(h.visitor).One(icpc.States, "")), `"`+property+`":null`)
	}
	wantFinal := func(want bool) {
		t.Helper()
		finality, err := h.jury().Finality()
		testkit.Must(t, err)
		if finality.IsFinal() != want || isSet("finalized") != want {
			t.Fatalf("the jury is told %+v, and the API says %t", finality, isSet("finalized"))
		}
	}
	refuses := func() {
		t.Helper()
		_, err := h.jury().PlanFinal()
		wantRefusal(t, err, service.Conflict)
	}
	solve := h.send(h.ann, "sum", 5, result.AC)
	refuses()
	h.endAtMinute50()
	waiting := h.send(h.bo, "sum", 6, "")
	refuses()
	h.finishAll(result.JE)
	refuses()
	testkit.Must(t, h.jury().Void(waiting, ""))
	rejudge := h.rejudge(record.Filter{}, result.AC)
	refuses()
	testkit.Must(t, h.jury().DiscardRejudge(rejudge.ID))

	stale, err := h.jury().PlanFinal()
	testkit.Must(t, err)
	h.send(h.bo, "sum", 7, result.WA)
	wantRefusal(t, h.jury().Finalize(stale.Basis), service.Conflict)
	wantFinal(false)
	h.finalize()
	wantFinal(true)
	refuses()
	if isSet("end_of_updates") {
		t.Error("the updates end before the thaw")
	}
	moveClock(t, h.jury(), service.ClockChange{Kind: rules.Thawing})
	h.Add("late", record.Contestant)
	wantFinal(true)
	if !isSet("end_of_updates") {
		t.Error("the updates do not end")
	}

	testkit.Must(t, h.jury().Void(solve, ""))
	wantFinal(false)
	h.finalize()
	basis, err := h.jury().PlanUnfinalize()
	testkit.Must(t, err)
	testkit.Must(t, h.jury().Unfinalize(basis))
	wantFinal(false)
}

func (h hall) finalize() {
	plan, err := h.jury().PlanFinal()
	testkit.Must(h.t, err)
	testkit.Must(h.t, h.jury().Finalize(plan.Basis))
}

func TestFeedsAreBoundedForEachRole(t *testing.T) {
	h := newHall(t, rules.ICPC)
	opened := func(reader record.Account, from netip.Addr) (feeds []*service.Feed) {
		for range 100 {
			if feed, err := h.As(reader).OpenFeed("", from); err == nil {
				feeds = append(feeds, feed)
			}
		}
		return feeds
	}
	visitors := 0
	for from := localhost; from.As4()[3] < 50; from = from.Next() {
		visitors += len(opened(h.visitor, from))
	}
	anns := opened(h.ann, localhost)
	anns[0].Close()
	got := fmt.Sprint(visitors, len(anns), len(opened(h.ann, localhost)), len(opened(h.head, localhost)))
	if got != "64 4 1 64" {
		t.Errorf("so many were opened: %s", got)
	}
}

func TestAClientsPasswordHoldsAsLongAsALogin(t *testing.T) {
	h := newHall(t, rules.ICPC)
	cy := h.Add("cy", record.Contestant)
	var logins service.ClientLogins
	try := func(name, secret string) bool {
		account, _ := logins.Find(t.Context(), h.Site(), name, secret, localhost)
		return account.ID == cy.ID
	}
	if !try("cy", cy.Password) || !try("CY", cy.Password) || !try("cy", cy.Token) {
		t.Error("the right secret is refused")
	}
	if try("cy", "") || try("cy", cy.Password+"x") || try("ann", cy.Token) || try("ann", cy.Password) {
		t.Error("a wrong secret is taken")
	}
	testkit.Must(t, h.DB().SetCredentials(db.AccountChange{By: record.Server}, db.NewCredentials(cy.Account)))
	if try("cy", cy.Password) || try("cy", cy.Token) {
		t.Error("a secret outlasts its reset")
	}
}

func TestAClientsLoginIsNoWayRoundTheLimitOnGuesses(t *testing.T) {
	h := newHall(t, rules.ICPC, openRegistration)
	_, err := h.Register(t.Context(), service.Newcomer{Name: "cy", Password: chosen, From: localhost})
	testkit.Must(t, err)
	var logins service.ClientLogins
	try := func(secret string, from netip.Addr) error {
		_, err := logins.Find(t.Context(), h.Site(), "cy", secret, from)
		return err
	}
	testkit.Must(t, try(chosen, localhost))
	for range 10 {
		wantRefusal(t, try("wrong", localhost), service.Unauthenticated)
	}
	wantRefusal(t, try(chosen, localhost), service.TooMany)
	testkit.Must(t, try(chosen, localhost.Next()))
	wantRefusal(t, try(chosen, localhost), service.TooMany)
}

func TestTheICPCAPIKeepsAWithheldProblemsClarifications(t *testing.T) {
	h := newHall(t, rules.ICPC)
	archive := h.Beside("archive", func(l *service.Listing) { l.Settings.Rules = rules.Practice })
	testkit.Must(t, archive.As(h.head).Clarify("sum", "Okapi"))
	for _, reader := range []record.Account{h.head, h.ann} {
		var feed follower
		feed.readAll(t, archive.As(reader))
		if isTold := strings.Contains(fmt.Sprint(feed.objects), "Okapi"); isTold != reader.IsJury() {
			t.Errorf("%q gets %v", reader.Name, feed.objects)
		}
	}
}
