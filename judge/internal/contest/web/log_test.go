package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// found returns the first group of each match in some files.
func found(t *testing.T, glob, pattern string) (groups []string) {
	paths, err := filepath.Glob(glob)
	testkit.Must(t, err)
	for _, path := range paths {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(testkit.Read(t, path), -1) {
			groups = append(groups, match[1])
		}
	}
	return groups
}

func TestEveryKindOfActionHasWordsAndATopic(t *testing.T) {
	kinds := found(t, "../*/*.go", `ActionKind += "([a-z]+\.[a-z_-]+)"`)
	for _, step := range found(t, "../rules/clock.go", `StepKind = "(\S+)"`) {
		kinds = append(kinds, string(record.KindOfStep(rules.StepKind(step))))
	}
	worded := found(t, "pages/parts/*.html", `define "action (\S+)"`)
	topics := found(t, "log.go", `\{"(\w+)", r\.t\(`)
	for _, kind := range slices.Concat(kinds, worded) {
		topic, _, _ := strings.Cut(kind, ".")
		if !slices.Contains(worded, kind) || !slices.Contains(topics, topic) {
			t.Errorf("%s needs a template, and one of the topics %q", kind, topics)
		}
	}
	if len(kinds) < 20 {
		t.Errorf("only these kinds were found: %q", kinds)
	}
}

func TestTheLogIsPagedFilteredAndKeepsTextAsText(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	head := c.Add("=head", record.Jury)
	jury := c.As(head.Account).Jury()
	for i := range 101 {
		testkit.Must(t, jury.Note(record.AccountReset, record.Values{"account": fmt.Sprintf("<i>%d%%", i)}))
	}
	site := openSite(t, c, head)
	wants := func(query string, count int, texts ...string) {
		t.Helper()
		page := site.wants("GET", "/jury/log?"+query, nil, http.StatusOK, texts...).Body.String()
		if got := strings.Count(page, `<li id="action-`); got != count {
			t.Errorf("%s has %d entries, want %d", query, got, count)
		}
	}
	wants("who=1", 100, "of &lt;i&gt;100%.", `href="/jury/log?before=4&amp;who=1"`)
	wants("who=1&before=4", 1, "of &lt;i&gt;0%.")
	wants("who=server", 2, "Added the juror =head.")
	wants("topic=server", 1)
	wants("text=I>10", 2)
	wants("text=_", 0)
	site.wants("GET", "/jury/log.csv?text=>7%25", nil, http.StatusOK,
		",juror,'=head,account.reset,Reset the password and token of <i>7%.,")
	wants("topic=export", 1, "Exported the log.")

	other := c.As(c.Add("Ärger", record.Jury).Account).Jury()
	testkit.Must(t, other.Note(record.AccountReset, record.Values{"account": "Ёжик ＡＢ"}))
	wants("text="+url.QueryEscape("ёЖИК ab"), 1)
	wants("topic=account&text="+url.QueryEscape("äRGER"), 2)
}
