package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/model/result"
)

// GitHub Actions reads these escapes in a workflow command's message, and two more in its properties.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations writes a problem's findings as GitHub Actions workflow commands.
func (t Terminal) Annotations(review result.Review) {
	for _, f := range review.Findings {
		file := commandProperty.Replace(f.File)
		title := commandProperty.Replace(printable.Line(review.ID))
		// The runner copies the message into its log, whose own markup has the older form.
		message := commandData.Replace(escapeOlderCommands(printable.Text(f.Message)))
		// These commands are meant, so they go around Write.
		fmt.Fprintf(t.Writer, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			f.Severity, file, f.Line, max(1, f.Column), title, message)
	}
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string              `xml:"message,attr"`
	Type    diagnostic.Severity `xml:"type,attr"`
	Text    string              `xml:",chardata"`
}

// JUnit writes a suite for each problem, with a test for each finding and for each solution that did as expected.
func JUnit(w io.Writer, reviews result.Reviews, strict bool) error {
	all := junitSuites{junitCounts: junitCounts{Name: "judge verify"}}
	for _, review := range slices.Concat(reviews.Problems, reviews.Contests) {
		suite := suiteOf(review, strict)
		all.Suites = append(all.Suites, suite)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	// A terminal's own escape for a workflow command would change the text, and XML's does not.
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, strings.ReplaceAll(string(text), "##[", "##&#91;"))
	return err
}

func suiteOf(review result.Review, strict bool) junitSuite {
	id := printable.Line(review.ID)
	suite := junitSuite{junitCounts: junitCounts{Name: id}}
	if !review.Unreadable {
		suite.Cases = append(suite.Cases, junitCase{Name: "the spec loads", Class: id})
	}
	for _, s := range review.Solutions {
		if s.OK {
			name := s.Program + " gets " + string(s.Verdict)
			suite.Cases = append(suite.Cases, junitCase{Name: name, Class: id, File: s.Program})
		}
	}
	for _, f := range review.Findings {
		text := printable.Text(f.String())
		headline, _, _ := strings.Cut(text, "\n")
		test := junitCase{Name: headline, Class: id, File: f.File, Line: f.Line}
		if f.Severity == diagnostic.Error || strict {
			test.Failure = &junitFailure{Message: headline, Type: f.Severity, Text: text}
			suite.Failures++
		} else {
			test.Output = "warning: " + text
		}
		suite.Cases = append(suite.Cases, test)
	}
	suite.Tests = len(suite.Cases)
	return suite
}
