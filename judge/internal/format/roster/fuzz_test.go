package roster_test

import (
	"encoding/csv"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/roster"
	"queenside/judge/internal/testkit"
)

func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{
		"id,name\n007,Ann Li\n", "\uFEFFsep=;\r\nName;学号\r\n张三;=\"01\"\r\n", "```\nid\tname\n1\tA\n```\n",
		"name\nAnn\nBo\n",
		"id,name\n1,\"Ann\n2,Bo\n", "\xff\xfei\x00d\x00\n\x001\x00", "First name,Surname,ID number,Email\nA,B,,a@b\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		dir := testkit.Dir(t, testkit.Files{"r.csv": content})
		people, err := roster.Read(filepath.Join(dir, "r.csv"), blob.Encoding{})
		if err != nil {
			return
		}
		if len(people) == 0 {
			t.Fatal("nobody was read, and no error says so")
		}
		seen := map[string]bool{}
		for _, p := range people {
			if p.ID == "" || p.ID != strings.TrimSpace(p.ID) || seen[p.ID] ||
				strings.ContainsAny(p.ID+p.Name, "\x00\n\x1b") {
				t.Fatalf("%q is not fit to be listed, in %q", p.Person, listOf(people))
			}
			seen[p.ID] = true
		}
	})
}

// A column that is not read may hold anything, and must neither add a person nor lose one.
func FuzzOtherColumnsChangeNothing(f *testing.F) {
	f.Add("late, twice", "id;name\n9;Zed")
	f.Add("\"", "\tid\tname")
	f.Add("x\nid,name\n9,Zed\n", "")
	f.Fuzz(func(t *testing.T, first, second string) {
		clean := func(text string) string { return strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\x00", "") }
		for _, separator := range ",;\t" {
			var content strings.Builder
			out := csv.NewWriter(&content)
			out.Comma = separator
			testkit.Must(t, out.WriteAll([][]string{
				{"id", "remark", "name"},
				{"007", clean(first), "Ann Li"},
				{"8", clean(second), "Wu, Bo"},
			}))
			got := read(t, "r.csv", content.String())
			if got != fmt.Sprint([]roster.Person{{"007", "Ann Li"}, {"8", "Wu, Bo"}}) {
				t.Fatalf("%q gives %s", content.String(), got)
			}
		}
	})
}
