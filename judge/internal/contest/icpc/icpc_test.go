package icpc

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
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
		s := record.Submission{Judging: p.ID}
		s.ID, s.Account, s.Problem, s.At = p.ID, p.ID, "sum", f.Start.Add(time.Duration(minute)*time.Minute)
		s.Verdict, s.Solved, s.Score = result.AC, true, result.WholePoints(100)
		f.Submissions = append(f.Submissions, s)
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
		for _, row := range ranks.FindAllStringSubmatch(string(board.Rows), -1) {
			found = append(found, row[1]+":"+row[2])
		}
		if got := strings.Join(found, " "); got != want || exists != (want != "") {
			t.Errorf("the group %q has the ranks %s, want %s", group, got, want)
		}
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
		if !strings.Contains(string(board.Rows), want) {
			t.Errorf("under %s rules it is %s", style, board.Rows)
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

// BenchmarkJuryLayer is the largest piece of work after a change: 10,000 teams have 100,000 results.
func BenchmarkJuryLayer(b *testing.B) {
	f := solvers(rules.ICPC, 5)
	for i := int64(2); i <= 100_000; i++ {
		if i <= 10_000 {
			f.Participants = append(f.Participants, rules.Participant{ID: i, Account: fmt.Sprint("t", i)})
		}
		s := f.Submissions[0]
		s.ID, s.Judging, s.Account = i, i, 1+i%10_000
		f.Submissions = append(f.Submissions, s)
	}
	cases := make([]Case, 20)
	for b.Loop() {
		f.ForJury(func(int64) []Case { return cases })
	}
}
