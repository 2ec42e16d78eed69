package service_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/icpc"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// follower is a client of the feed, which connects anew for each reading.
type follower struct {
	token   string
	tokens  map[string]bool
	objects map[string]string
	// repeats counts the events that told it nothing new.
	repeats int
	// checksReferences is for a reading that is not broken off.
	checksReferences bool
}

func (f *follower) readAll(t *testing.T, user *service.User) int { return f.read(t, user, math.MaxInt) }

// read breaks off after some events, and returns how many it got.
func (f *follower) read(t *testing.T, user *service.User, limit int) (count int) {
	t.Helper()
	if f.objects == nil {
		f.objects, f.tokens = map[string]string{}, map[string]bool{}
	}
	feed, err := user.OpenFeed(f.token, localhost)
	testkit.Must(t, err)
	defer feed.Close()
	for hasMore := true; hasMore; {
		events, err := feed.Next()
		testkit.Must(t, err)
		var page []byte
		for piece := range events.Pieces() {
			page = append(page, piece...)
		}
		for line := range bytes.Lines(page) {
			if count == limit {
				return count
			}
			count++
			f.take(t, line)
		}
		hasMore = events.HasMore
	}
	return count
}

func (f *follower) take(t *testing.T, line []byte) {
	var event struct {
		Type, ID, Token string
		Data            json.RawMessage
	}
	testkit.Must(t, json.Unmarshal(line, &event))
	if f.tokens[event.Token] {
		t.Fatalf("this came twice: %s", line)
	}
	f.token, f.tokens[event.Token] = event.Token, true
	key := event.Type + "/" + event.ID
	if f.objects[key] == string(event.Data) {
		f.repeats++
	}
	f.objects[key] = string(event.Data)
	if string(event.Data) == "null" {
		delete(f.objects, key)
	}
	if f.checksReferences {
		f.checkReferences(t, line)
	}
}

var referents = map[string]icpc.Type{
	"language_id": icpc.Languages, "problem_id": icpc.Problems, "organization_id": icpc.Organizations,
	"team_id": icpc.Teams, "from_team_id": icpc.Teams, "to_team_id": icpc.Teams, "submission_id": icpc.Submissions,
	"judgement_id": icpc.Judgements, "judgement_type_id": icpc.JudgementTypes, "reply_to_id": icpc.Clarifications,
}

// checkReferences looks only at the event's own object, since a look at all would take too long.
func (f *follower) checkReferences(t *testing.T, line []byte) {
	var event struct{ Data map[string]any }
	testkit.Must(t, json.Unmarshal(line, &event))
	for property, of := range referents {
		if id, isSet := event.Data[property].(string); isSet && f.objects[string(of)+"/"+id] == "" {
			t.Fatalf("its %s has not been sent: %s", property, line)
		}
	}
}

func endpointsOf(t *testing.T, view icpc.View) map[string]string {
	objects := map[string]string{
		"contest/": string(view.One(icpc.Contests, "")), "state/": string(view.One(icpc.States, "")),
	}
	for _, of := range icpc.Collections {
		for data := range view.All(of) {
			var object struct{ ID string }
			testkit.Must(t, json.Unmarshal(data, &object))
			objects[string(of)+"/"+object.ID] = string(view.One(of, object.ID))
		}
	}
	return objects
}

// disturb makes one change of any kind. The service may refuse it, which is no fault.
func (h hall) disturb(rng *rand.Rand) {
	verdicts := []result.Verdict{result.AC, result.WA, result.WA, result.CE, result.JE, ""}
	verdict := verdicts[rng.IntN(len(verdicts))]
	team := []record.Account{h.ann, h.bo}[rng.IntN(2)]
	byServer := db.AccountChange{By: record.Server}
	changeClock := func(change service.ClockChange) {
		if plan, err := h.jury().PlanClock(change); err == nil {
			testkit.Must(h.t, h.jury().ChangeClock(change, plan.Basis))
		}
	}
	switch rng.IntN(16) {
	case 0:
		_ = h.jury().Void(1+rng.Int64N(8), "")
	case 1:
		_ = h.jury().Restore(1+rng.Int64N(8), "")
	case 2:
		if id, err := h.jury().StartRejudge(record.Filter{}, nil); err == nil {
			for _, judging := range h.unfinished() {
				testkit.Must(h.t, h.FinishCases(judging, verdicts[rng.IntN(3)]))
			}
			_ = h.jury().ApplyRejudge(id, h.preview(id).Basis)
		}
	case 3:
		old, err := h.DB().Account(team.Name)
		testkit.Must(h.t, err)
		renamed := old
		renamed.FullName = fmt.Sprint("Team ", rng.Int())
		testkit.Must(h.t, h.DB().Rename(byServer, record.Renaming{Old: old, New: renamed}))
	case 4:
		h.bo.Disabled = rng.IntN(3) == 0
		testkit.Must(h.t, h.DB().SetDisabled(byServer, h.bo))
	case 5:
		h.Edit(func(l *service.Listing) {
			l.Settings.Title = fmt.Sprint("Round ", rng.Int())
			l.Settings.Rules = []rules.Rules{rules.ICPC, rules.IOI, rules.OI}[rng.IntN(3)]
		})
	case 6:
		other := contesttest.Sum()
		other.ID = "второй"
		h.SetProblems([]*problem.Problem{contesttest.Sum(), other}[:1+rng.IntN(2)], nil)
	case 7:
		end := h.State().Start.Add([]time.Duration{50, 55, 300}[rng.IntN(3)] * time.Minute)
		changeClock(service.ClockChange{Kind: rules.SettingEnd, End: end.Format(time.RFC3339Nano)})
	case 8:
		changeClock(service.ClockChange{Kind: rules.Thawing})
		if plan, err := h.jury().PlanFinal(); err == nil {
			testkit.Must(h.t, h.jury().Finalize(plan.Basis))
		}
	case 9:
		_ = h.As(team).Clarify("B", "Why?")
	case 10:
		question, _ := h.jury().Clarification(1 + rng.Int64N(2))
		answer := record.Answer{Question: question.ID, Revision: question.Revision, Public: rng.IntN(2) == 0}
		answer.Text = fmt.Sprint(rng.Int())
		_ = h.jury().Answer(answer)
	default:
		h.send(team, []string{"sum", "второй"}[rng.IntN(2)], rng.IntN(55), verdict)
	}
}

func TestAnyStartOfTheFeedAndItsResumptionGiveTheEndpoints(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			h := newHall(t, rules.ICPC, frozenFromMinute30)
			rng := rand.New(rand.NewPCG(seed, 18))
			readers := []record.Account{h.head, h.ann, h.visitor}
			broken, steady := make([]follower, len(readers)), make([]follower, len(readers))
			for round := range 40 {
				h.disturb(rng)
				if rng.IntN(4) == 0 {
					h.ForgetICPC()
				}
				i := rng.IntN(len(readers))
				user := h.As(readers[i])
				steady[i].checksReferences = true
				followers := []*follower{&steady[i]}
				if broken[i].read(t, user, rng.IntN(12)); round%4 == 0 {
					followers = append(followers, &broken[i])
				}
				want := endpointsOf(t, h.view(readers[i]))
				for _, f := range followers {
					f.readAll(t, user)
					if !maps.Equal(f.objects, want) {
						t.Fatalf("in round %d, %q has\n%v\nwant\n%v", round, readers[i].Name, f.objects, want)
					}
					if more := f.readAll(t, user); more > 0 {
						t.Fatalf("%d events came after the last", more)
					}
				}
			}
		})
	}
}

func TestAFeedThatIsBrokenOffAnywhereRepeatsNothing(t *testing.T) {
	h := newHall(t, rules.ICPC)
	h.send(h.ann, "sum", 5, result.WA)
	var whole, broken follower
	total := whole.readAll(t, h.As(h.head))
	h.ForgetICPC()
	count := 0
	for broken.read(t, h.As(h.head), 1) > 0 {
		count++
	}
	if count != total || broken.repeats > 0 || !maps.Equal(broken.objects, whole.objects) {
		t.Errorf("it has %d events of %d, and %d repeats", count, total, broken.repeats)
	}
	h.send(h.bo, "sum", 6, result.WA)
	if news := broken.readAll(t, h.As(h.head)); news != 4 {
		t.Errorf("a submission with two cases gave %d events", news)
	}
}

func TestAFeedKeepsNothingThatIsHiddenNow(t *testing.T) {
	h := newHall(t, rules.ICPC, frozenFromMinute30)
	testkit.Must(t, h.jury().Clarify("", "Okapi"))
	h.send(h.bo, "sum", 40, "")
	var early, late, jurys follower
	early.readAll(t, h.As(h.ann))
	h.finishAll(result.AC)
	if news := early.readAll(t, h.As(h.ann)); news > 0 {
		t.Errorf("a hidden result gave %d events", news)
	}
	testkit.Must(t, h.jury().Withdraw(1, "1"))
	count := late.readAll(t, h.As(h.ann))
	if count != len(late.objects) || strings.Contains(fmt.Sprint(late.objects), "Okapi") {
		t.Errorf("%d events tell of %v", count, slices.Sorted(maps.Keys(late.objects)))
	}

	jurys.readAll(t, h.As(h.head))
	for _, token := range []string{jurys.token, "1-1", "x", "-", late.token + "-1"} {
		feed, err := h.As(h.ann).OpenFeed(token, localhost)
		testkit.Must(t, err)
		_, err = feed.Next()
		wantRefusal(t, err, service.Invalid)
		feed.Close()
	}
}

func TestAFeedOfManyPagesGivesTheEndpoints(t *testing.T) {
	h := newHall(t, rules.ICPC)
	for range 100 {
		h.send(h.ann, "sum", 5, result.WA)
	}
	jurys := follower{checksReferences: true}
	count := jurys.readAll(t, h.As(h.head))
	if want := endpointsOf(t, h.view(h.head)); count != len(want) || !maps.Equal(jurys.objects, want) {
		t.Errorf("%d events tell of %d objects, want %d", count, len(jurys.objects), len(want))
	}
}

func TestNobodyWaitsForTheJurysReading(t *testing.T) {
	h := newHall(t, rules.ICPC)
	h.send(h.ann, "sum", 5, result.WA)
	defer h.HoldJurysICPC()()
	for _, reader := range []record.Account{h.ann, h.visitor} {
		var feed follower
		if feed.readAll(t, h.As(reader)); feed.objects["judgements/1"] == "" {
			t.Errorf("%q gets %v", reader.Name, feed.objects)
		}
	}
}
