package contest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/yamlfile"
)

// Read reads a contest file, whose problems and languages must be among those given.
// If the file is at fault, the error is a finding.List.
func Read(path string, problems, languages []string) (Contest, error) {
	content, err := yamlfile.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return Contest{}, fmt.Errorf("cannot read the contest file: %w", err)
	}
	var findings finding.List
	root, ok := yamlfile.Parse(path, content, &findings)
	if !ok {
		return Contest{}, findings
	}
	c, given := Default, map[string]yamlfile.Node{}
	c.Title, c.Rules = "Contest", ICPC
	for _, entry := range root.Entries() {
		if given[entry.Name] = entry.Value; entry.Name == "format" && entry.Value.Int() != 1 {
			entry.Value.Errorf("format %s is not one that this judge reads, which is 1; update the judge", entry.Value.Text())
			return Contest{}, findings
		}
	}
	findings = nil // Fields finds repeated keys again.
	root.Fields("a contest", map[string]func(yamlfile.Node){
		"format":    func(yamlfile.Node) {},
		"title":     func(n yamlfile.Node) { c.Title = printable.Line(strings.TrimSpace(n.Text())) },
		"rules":     func(n yamlfile.Node) { c.Rules = yamlfile.Convert(n, parseRules) },
		"start":     func(n yamlfile.Node) { c.Start = yamlfile.Convert(n, parseMoment) },
		"duration":  func(n yamlfile.Node) { c.Duration = yamlfile.Convert(n, ParseSpan) },
		"freeze":    func(n yamlfile.Node) { c.Freeze = yamlfile.Convert(n, ParseSpan) },
		"penalty":   func(n yamlfile.Node) { c.Penalty = yamlfile.Convert(n, ParseSpan) },
		"problems":  func(n yamlfile.Node) { c.Problems = readNames(n, "problem", problems) },
		"languages": func(n yamlfile.Node) { c.Languages = readNames(n, "language", languages) },
		"submissions_per_minute": func(n yamlfile.Node) {
			if c.PerMinute = n.Int(); c.PerMinute < 1 {
				n.Errorf("allow at least 1")
			}
		},
	})
	if len(findings) == 0 {
		c.checkClock(root, given)
	}
	return c, findings.Err()
}

func (c Contest) checkClock(root yamlfile.Node, given map[string]yamlfile.Node) {
	for _, key := range []string{"start", "duration"} {
		if _, ok := given[key]; !ok && c.Rules != Practice {
			root.Errorf("a contest under %s rules needs %q; for one without a clock, write rules: practice", c.Rules, key)
		}
	}
	switch n, timed := given["duration"]; {
	case c.Rules == Practice && c.Freeze > 0:
		given["freeze"].Errorf("practice has no clock, and so no freeze; remove it, or choose other rules")
	case c.Rules == Practice, !timed:
	case c.Duration == 0:
		n.Errorf("the contest must last some time")
	case c.Freeze > c.Duration:
		given["freeze"].Errorf("the freeze is the last part of the contest, and cannot be longer than that")
	}
}

func parseRules(text string) (Rules, error) {
	known := []string{string(ICPC), string(IOI), string(OI), string(Practice)}
	if !slices.Contains(known, strings.ToLower(text)) {
		return "", fmt.Errorf("unknown rules %q; %s", text, finding.Suggest(text, known))
	}
	return Rules(strings.ToLower(text)), nil
}

func readNames(n yamlfile.Node, kind string, known []string) (names []string) {
	for _, item := range n.OneOrMore() {
		if name := item.Text(); !slices.Contains(known, name) {
			item.Errorf("unknown %s %q; %s", kind, name, finding.Suggest(name, known))
		} else if slices.Contains(names, name) {
			item.Errorf("%s is listed twice; remove one", name)
		}
		names = append(names, item.Text())
	}
	if len(names) == 0 {
		n.Errorf("list at least one %s, or remove the key to have them all", kind)
	}
	return names
}

// parseMoment insists on a zone, since the server's is often not the contestants'.
func parseMoment(text string) (time.Time, error) {
	squeezed := strings.ReplaceAll(strings.Replace(strings.ToUpper(text), " ", "T", 1), " ", "")
	for _, layout := range []string{"15:04:05Z07:00", "15:04Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04Z07"} {
		if moment, err := time.Parse("2006-01-02T"+layout, squeezed); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a moment with its time zone; write one such as 2027-01-10T09:00:00+08:00", text)
}

var clockSpan = regexp.MustCompile(`^(\d+):([0-5]\d):([0-5]\d)$`)

// ParseSpan reads a length of time such as 5h, 1h 30m or 5:00:00.
func ParseSpan(text string) (time.Duration, error) {
	units := strings.NewReplacer(" ", "", "hours", "h", "hour", "h", "minutes", "m", "minute", "m", "mins", "m", "min", "m")
	span, err := time.ParseDuration(clockSpan.ReplaceAllString(units.Replace(strings.ToLower(text)), "${1}h${2}m${3}s"))
	if err != nil || span < 0 || span > 10*365*24*time.Hour {
		return 0, fmt.Errorf("%q is not a length of time; write one such as 5h, 90m or 1h30m", text)
	}
	return span, nil
}
