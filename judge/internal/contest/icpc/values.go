package icpc

// This file has the specification's identifiers, times and numbers.

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

const maxIDBytes = 36

var (
	validID    = memo.Regexp(`^\w([\w.-]*[\w-])?$`)
	unfitForID = memo.Regexp(`\W+`)
)

// identifier returns a name as it is, if the specification allows that. Any other gets a digest after what can be kept
// of it, so that it depends on no other name.
func identifier(name string, maxBytes int) string {
	if len(name) <= maxBytes && validID().MatchString(name) {
		return name
	}
	const digestBytes = 10
	digest := blob.DigestOf("identifier", name).String()[:digestBytes]
	kept := strings.Trim(unfitForID().ReplaceAllString(name, "-"), "-")
	kept = kept[:min(len(kept), maxBytes-digestBytes-1)]
	return strings.TrimPrefix(kept+"-"+digest, "-")
}

// ContestID returns a contest's id in the API.
func ContestID(id string) string { return identifier(id, maxIDBytes) }

// ProblemID leaves room for the id of the problem's award.
func ProblemID(id string) string { return identifier(id, maxIDBytes-len(firstToSolve)) }

// LanguageID returns the specification's id for a language, where that has another one.
func LanguageID(id string) string {
	if id == "python" {
		return "python3"
	}
	return identifier(id, maxIDBytes)
}

func groupID(name string) string { return identifier(record.Folded(name), maxIDBytes-len(groupWinner)) }

func organizationID(name string) string { return identifier(record.Folded(name), maxIDBytes) }

// numberID is that of a team, an account, a submission, a judgement or a clarification. It outlasts a change of name.
func numberID(id int64) string { return strconv.FormatInt(id, 10) }

// A contest without a clock is given these times, since the specification has no such contest.
var endlessStart = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

const endlessDuration = 100 * 365 * 24 * time.Hour

func (s Setting) start() time.Time {
	if s.Rules == rules.Practice {
		return endlessStart
	}
	return s.Start
}

func (s Setting) end() time.Time {
	if s.Rules == rules.Practice {
		return endlessStart.Add(endlessDuration)
	}
	return s.End()
}

// absolute is always in UTC, so that no event depends on the server's zone.
func absolute(moment time.Time) string { return moment.UTC().Format("2006-01-02T15:04:05.000Z07:00") }

func relative(span time.Duration) string {
	sign := ""
	if span < 0 {
		sign = "-"
	}
	span = span.Abs()
	return fmt.Sprintf("%s%d:%02d:%02d.%03d",
		sign, span/time.Hour, span/time.Minute%60, span/time.Second%60, span/time.Millisecond%1000)
}

func (s Setting) contestTime(moment time.Time) string { return relative(moment.Sub(s.start())) }

func seconds(span time.Duration) float64 { return float64(span.Milliseconds()) / 1000 }

// scoreOf is never negative, which the specification's schema does not allow.
func scoreOf(points result.Points) json.Number {
	return json.Number(result.WholePoints(0).AtLeast(points).Rounded().String())
}

// orNull is for an id that may be absent.
func orNull(id string) *string {
	if id == "" {
		return nil
	}
	return &id
}
