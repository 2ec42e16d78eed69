package app

import (
	"strings"
	"testing"
)

func TestABrokenFileMentionsWhatItMayMean(t *testing.T) {
	ids := []string{"shortvowels", "wounded-queens", "sum", "求和"}
	for content, want := range map[string]string{
		"problems: [sum]":                    "sum",
		"problems: [shortvowles]":            "shortvowels",
		"problems: [Short Vowels]":           "shortvowels",
		"problems: [round-1/shortvowels]":    "shortvowels",
		"problems: [shortvowels.sum]":        "shortvowels sum",
		"problems: wounded queens、求和":        "wounded-queens 求和",
		"title: Summer with short questions": "",
	} {
		if got := strings.Join(mentionedIn([]byte(content), ids), " "); got != want {
			t.Errorf("%q mentions %q, want %q", content, got, want)
		}
	}
}
