package icpc

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
)

func TestEveryNameGetsAnIdentifierOfItsOwn(t *testing.T) {
	allowed := regexp.MustCompile(`^[a-zA-Z0-9_]([a-zA-Z0-9_.-]{0,34}[a-zA-Z0-9_-])?$`)
	long := strings.Repeat("x", 40)
	seen := map[string]bool{}
	for _, name := range []string{"a", "a.b-", "-a", ".a", "a.", "a b", "a/b", "第1周", "周", "年", long, long + "y"} {
		id := ProblemID(name)
		if seen[id] || !allowed.MatchString(id) || !allowed.MatchString(firstToSolve+id) {
			t.Errorf("%q gets %q", name, id)
		}
		seen[id] = true
	}
	// Clients keep these.
	if got := ContestID("week-1") + " " + ContestID("week 1"); got != "week-1 week-1-8a8a7b72f3" {
		t.Errorf("the ids are %s", got)
	}
}

func TestTimesAreAsTheSpecificationWritesThem(t *testing.T) {
	moment := time.Date(2027, time.March, 4, 5, 6, 7, 0, time.FixedZone("", 8*60*60))
	got := fmt.Sprintln(absolute(moment), relative(0), relative(-61500*time.Millisecond), relative(125*time.Hour))
	if want := "2027-03-03T21:06:07.000Z 0:00:00.000 -0:01:01.500 125:00:00.000\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

// solvers has a team for each minute, which solves the only problem then. The second is unofficial.
func solvers(style rules.Rules, minutes ...int) Facts {
	f := Facts{Tasks: []Task{{ID: "sum", Label: "A"}}}
	f.Contest = rules.Contest{Rules: style, Start: endlessStart, Duration: time.Hour, Problems: []string{"sum"}}
	f.Now = f.End()
	for i, minute := range minutes {
		p := rules.Participant{ID: int64(i + 1), Account: fmt.Sprint("t", i), Unofficial: i == 1}
		p.Name, p.Group = string([]rune("FxÉdcba")[i]), []string{"Odd", "even", "odd", "even"}[i%4]
		f.Participants = append(f.Participants, p)
		var s rules.Entry
		s.ID, s.Account, s.Problem, s.At = p.ID, p.ID, "sum", f.Start.Add(time.Duration(minute)*time.Minute)
		s.Verdict, s.Solved, s.Score = result.AC, true, result.WholePoints(100)
		f.Log, f.Details = append(f.Log, s), append(f.Details, Detail{Judging: p.ID})
	}
	return f
}

func TestEqualsShareAnAwardAndTheUnofficialGetNone(t *testing.T) {
	f := solvers(rules.ICPC, 5, 1, 5, 9, 12, 99)
	awards := func() (got []string) {
		for _, a := range AwardsOf(f.Contest, f.Tasks, f.JuryRows()) {
			got = append(got, fmt.Sprint(a.ID, a.describe().TeamIDs))
		}
		return got
	}
	const others = "first-to-solve-sum[1] group-winner-even[4] group-winner-odd[1 3]]"
	if got := fmt.Sprint(awards()); got != "[winner[1 3] gold-medal[1 3] silver-medal[] bronze-medal[4] "+others {
		t.Errorf("the awards are %s", got)
	}
	f.Medals = &rules.Medals{Bronze: 9}
	if got := fmt.Sprint(awards()); got != "[winner[1 3] bronze-medal[1 3 4 5] "+others {
		t.Errorf("with the file's medals, the awards are %s", got)
	}
}

func TestTheScoreboardRanksAGroupOnItsOwn(t *testing.T) {
	ranks := regexp.MustCompile(`"rank":(\d+),"team_id":"(\d+)"`)
	shared := solvers(rules.ICPC, 5, 1, 5, 9, 12).ForPublic()
	for group, want := range map[string]string{"": "1:3 1:1 3:4 4:5", "odd": "1:3 1:1 3:5", "none": ""} {
		board, exists := shared.Scoreboard(group, endlessStart)
		var found []string
		for _, row := range ranks.FindAllStringSubmatch(joined(board.Pieces()), -1) {
			found = append(found, row[1]+":"+row[2])
		}
		if got := strings.Join(found, " "); got != want || exists != (want != "") {
			t.Errorf("the group %q has the ranks %s, want %s", group, got, want)
		}
	}
}

func TestAccessNamesTheScoreboardsProperties(t *testing.T) {
	board, _ := solvers(rules.ICPC, 5).ForPublic().Scoreboard("", endlessStart)
	var sent map[string]any
	testkit.Must(t, json.Unmarshal([]byte(joined(board.Pieces())), &sent))
	endpoints := AccessOf(Reader{}).Endpoints
	named := endpoints[slices.IndexFunc(endpoints, func(e endpoint) bool { return e.Type == "scoreboard" })].Properties
	if slices.Sort(named); !slices.Equal(named, slices.Sorted(maps.Keys(sent))) {
		t.Errorf("it names %v, and sends %v", named, sent)
	}
}

func TestARowHasThePropertiesOfItsKindOfContest(t *testing.T) {
	for style, want := range map[rules.Rules]string{
		rules.ICPC: `{"num_solved":1,"total_time":5,"time":5},"problems":[{"problem_id":"sum","num_judged":1,` +
			`"num_pending":0,"solved":true,"time":5}]`,
		rules.IOI: `{"score":100},"problems":[{"problem_id":"sum","num_judged":1,"num_pending":0,` +
			`"score":100,"time":5}]`,
	} {
		board, _ := solvers(style, 5).ForPublic().Scoreboard("", endlessStart)
		if !strings.Contains(joined(board.Pieces()), want) {
			t.Errorf("under %s rules it is %s", style, joined(board.Pieces()))
		}
	}
}

func TestWhatATeamMayNotSendIsRefused(t *testing.T) {
	const good = `"problem_id":"sum","language_id":"c","files":[{"data":"UEs="}]`
	if s, err := ParseSubmission([]byte(`{`+good+`,"team_id":"7","entry_point":null}`), 7); err != nil {
		t.Error(err)
	} else if string(s.Zip()) != "PK" {
		t.Errorf("its zip is %q", s.Zip())
	}
	for _, more := range []string{
		`"team_id":"8"`, `"id":"1"`, `"time":"x"`, `"problem_id":""`, `"files":[]`, `"files":[{"data":"?"}]`,
		`"files":[{"data":"","mime":"text/plain"}]`, `"language_id":3`, ``,
	} {
		if _, err := ParseSubmission([]byte(`{`+good+`,`+more+`}`), 7); err == nil {
			t.Errorf("a submission with %s is taken", more)
		}
	}
	for _, body := range []string{`{"to_team_id":"7"}`, `{"from_team_id":"8"}`, `[]`} {
		if _, err := ParseQuestion([]byte(body), 7); err == nil {
			t.Errorf("the question %s is taken", body)
		}
	}
}

func joined(pieces iter.Seq[[]byte]) string {
	var text strings.Builder
	for piece := range pieces {
		text.Write(piece)
	}
	return text.String()
}

// crowd has ten results for each team.
func crowd(teams int64) Facts {
	f := solvers(rules.ICPC, 5)
	for i := int64(2); i <= 10*teams; i++ {
		if i <= teams {
			f.Participants = append(f.Participants, rules.Participant{ID: i, Account: fmt.Sprint("t", i)})
		}
		s := f.Log[0]
		s.ID, s.Account, s.Verdict, s.Solved = i, 1+i%teams, result.WA, false
		f.Log, f.Details = append(f.Log, s), append(f.Details, Detail{Judging: i})
	}
	return f
}

func catchUp(journal *Journal, layer *Layer) {
	_ = journal.CatchUp(layer, endlessStart, func([]Change) error { return nil })
}

func TestALongFeedComesInPagesThatKeepItsReferencesWhole(t *testing.T) {
	testkit.Slow(t)
	f := crowd(600)
	journals := Journals{Shared: &Journal{}, Own: &Journal{}}
	events := Events{HasMore: true}
	var view View
	counts, teams, pages := map[Type]int{}, map[string]bool{}, 0
	for ; events.HasMore; pages++ {
		if pages == 1 { // The last team changes after the first page.
			f.Participants[len(f.Participants)-1].Name = "Late"
		}
		if pages <= 1 {
			view = f.ForPublic().ViewOf(Reader{IsVisitor: true}, nil)
			catchUp(journals.Shared, view.Shared.Layer)
		}
		events = journals.Since(events.End, view)
		if pages > 0 && events.Size > maxHeadBytes {
			t.Fatalf("page %d has %d bytes", pages, events.Size)
		}
		for line := range strings.Lines(joined(events.Pieces())) {
			var e struct {
				Type Type
				Data Submission
			}
			testkit.Must(t, json.Unmarshal([]byte(line), &e))
			counts[e.Type]++
			if e.Type == Teams {
				teams[e.Data.ID] = true
			}
			if e.Type == Submissions && !teams[e.Data.TeamID] {
				t.Fatalf("its team has not been sent: %s", line)
			}
		}
	}
	// The first team has solved the problem at once, so its other submissions leave no trace.
	if got := fmt.Sprint(counts[Teams], counts[Submissions], counts[Judgements]); got != "601 5990 5990" || pages < 10 {
		t.Errorf("%d pages have so many teams, submissions and judgements: %s", pages, got)
	}
}

func TestCasesKeepTheirPlacesVerdictsAndTimes(t *testing.T) {
	cases := []result.Case{
		{Verdict: result.TLE, CPU: 90_000}, {Verdict: result.Skip}, {Verdict: result.RE, CPU: 7, Sample: true},
		{Verdict: result.JE, Sample: true},
	}
	for want, told := range map[string]Cases{
		"1 TLE 90; 3 RTE 0.007; 4 JE 0; ": AllCases(cases),
		"1 RTE 0.007; ":                   SampleCases(cases),
	} {
		var got strings.Builder
		for _, r := range told.all() {
			fmt.Fprintf(&got, "%d %s %v; ", r.Ordinal, r.JudgementTypeID, r.RunTime)
		}
		if got.String() != want {
			t.Errorf("got %s, want %s", &got, want)
		}
	}
}

// BenchmarkJuryFeed is the largest piece of work after a change, and what it keeps: 10,000 teams have 100,000 results.
func BenchmarkJuryFeed(b *testing.B) {
	liveBytes := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	f, cases := crowd(10_000), AllCases(make([]result.Case, 20))
	before := liveBytes()
	var journal Journal
	var shared *Shared
	for b.Loop() {
		shared = f.ForJury(func(int64) Cases { return cases })
		catchUp(&journal, shared.Layer)
	}
	b.ReportMetric((liveBytes()-before)/float64(len(f.Log)), "kept-B/result")
	runtime.KeepAlive([]any{&journal, shared})
}
