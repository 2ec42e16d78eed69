package markdown

import "testing"

func TestACommentEndsWhereItsBracketsClose(t *testing.T) {
	const label = "[//]: # "
	for text, want := range map[string]string{
		"(O(n log(n))\nhidden)\nshown":       "shown",
		"(g(h(x)) and\nhidden)\nshown":       "shown",
		"(in [0, n)\nhidden)\nshown":         "shown",
		"(see [a\nhidden)\nshown":            "shown",
		"'it's\nhidden'\nshown":              "shown",
		"(was (0, n])\nValues lie in [0, n)": "Values lie in [0, n)",
		"(1) see f(x)\nhidden)\nshown":       "shown",
		"(a] f(x)\nhidden)\nshown":           "shown",
		"(sad :( )\nCall f(x)":               "Call f(x)",
	} {
		if got := (label + text)[definitionLength(label+text):]; got != want {
			t.Errorf("%q leaves %q, want %q", text, got, want)
		}
	}
}
