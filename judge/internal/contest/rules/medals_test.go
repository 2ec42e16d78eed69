package rules

import (
	"fmt"
	"strings"
	"testing"
)

func TestMedalsComeFromTheFileOrFromTheNumberOfParticipants(t *testing.T) {
	for medals, want := range map[string]string{
		"":                             "{1 1 1} {2 2 2} {4 4 4}",
		"medals: {gold: 1, bronze: 5}": "{1 0 5} {1 0 5} {1 0 5}",
		"medals: {gold: -1}":           "write a number from 0",
		"medals: {golden: 1}":          "golden",
		"medals: 3":                    "medals",
	} {
		c, err := Parse("c.yaml", []byte("rules: practice\n"+medals), Choices{})
		got := fmt.Sprint(c.MedalsAmong(3), c.MedalsAmong(35), c.MedalsAmong(500))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", medals, got, want)
		}
	}
}
