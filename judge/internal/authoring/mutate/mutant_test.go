package mutate

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/testkit"
)

func TestEachLanguageGetsItsBugsAndKeepsItsText(t *testing.T) {
	const untouchable = "KEEP 1 < 2 + 3"
	for id, c := range map[string]struct {
		source string
		want   []string
	}{
		"cpp": {
			source: "#include <vector> // KEEP\n#define ll long long\n" +
				"int main() { vector<pair<int, int>> v; ll s = 0; /* KEEP */ cin >> s;\n" +
				`puts(R"x(KEEP)x"); if (s < 9 && s != 1'000) s += 1LL << 2; cout << (s > 3 ? "KEEP" : ""); }`,
			want: []string{
				"< → <=", "long long → int", "ll → int", "1LL → 1", "1'000 → 1001", "s > 3 → always false",
				"s != 1'000 → always true", "dropped s += 1LL << 2", "<< → >>",
			},
		},
		"c": {
			source: `int f(int n) { for (int i = 0; i <= n; i++) if (i % 2) continue; return puts("\"KEEP"); }`,
			want:   []string{"<= → <", "0 → (-1)", "dropped continue", "i <= n → always true"},
		},
		"java": {
			source: "class A { long f(List<Long> a) { long s = 0; s = s * 2; " +
				"String t = \"\"\"\nKEEP\"\"\"; return s; } }",
			want: []string{"every long → int", "* → +", "dropped s = s * 2"},
		},
		"go": {
			source: "func f(n int64) bool {\n\tt := `KEEP`\n\tfor i := range n {\n\t\tn -= i\n\t}\n" +
				"\tif m := n; m > 0 {\n\t}\n\treturn n == 2\n}",
			want: []string{
				"every int64 → int32", "n → n - 1", "dropped n -= i", "m > 0 → always true", "n == 2 → always false",
			},
		},
		"rust": {
			source: `fn f<'a>(v: &'a Vec<(i64, i64)>) { let t = r#"KEEP"#; ` +
				"for i in 0..3 { if v[i].0 >= 1 { s += 1; } } }",
			want: []string{"every i64 → i32", ".. → ..=", "v[i].0 >= 1 → always true", "dropped s += 1"},
		},
		"python": {
			source: "# KEEP\nfor i in range(n):\n    s = s // 2 if i else f'''KEEP'''\n    if not s or i: break\n",
			want: []string{
				"n → n + 1", "// → /", "i → always false", "or → and", "not → nothing", "dropped break",
				"dropped s = s // 2 if i else f'''KEEP 1 < 2 + 3'''",
			},
		},
		"kotlin": {
			source: "fun f(n: Long) {\n    val t = \"\"\"KEEP\"\"\"\n    for (i in 0..<n) {\n        s += i\n    }\n}",
			want:   []string{"every Long → Int", "..< → ..", "dropped s += i"},
		},
		"csharp": {
			source: `class A { long F(List<long> a) { var t = @"KEEP\"; s = s * 2; return a.Sum(x => x); } }`,
			want:   []string{"every long → int", "* → +", "dropped s = s * 2"},
		},
		"javascript": {
			source: "const r = /KEEP/g, t = `KEEP`\nlet a = 4 / 2\nif (a === 2) a++\nconsole.log(a)",
			want:   []string{"/ → *", "=== → !==", "dropped a++", "dropped console.log(a)"},
		},
	} {
		language, err := lang.BuiltIn().Named(id)
		testkit.Must(t, err)
		source := strings.ReplaceAll(c.source, "KEEP", untouchable)
		mutants := mutantsOf(language, source)
		var changes []string
		for _, m := range mutants {
			changes = append(changes, m.Change)
			if m.family != dropped && strings.Count(m.Text(), untouchable) != strings.Count(source, untouchable) {
				t.Errorf("%s: %s changes a string or a comment", id, m.Change)
			}
		}
		for _, want := range c.want {
			if !slices.Contains(changes, want) {
				t.Errorf("%s lacks %q among %q", id, want, changes)
			}
		}
	}
}

func TestADefinitionIsAllThatALanguageNeeds(t *testing.T) {
	dir := testkit.Dir(t, testkit.Files{"languages.yaml": `
pascal:
  extensions: [.pas]
  tool: fpc
  run: "{program}/main"
  source:
    syntax: {block_comments: ["{ }", "(* *)"], raw_strings: "'", operators: <>}
  mutate: {comparisons: {<>: "="}, arithmetic: {div: mod}, narrower: {int64: longint}}
`})
	languages, err := lang.Load(lang.File{Path: filepath.Join(dir, "languages.yaml")})
	testkit.Must(t, err)
	var changes []string
	for _, m := range mutantsOf(languages.OfFile("a.pas"), `var a: int64; { 1 } (* 2 *) b := a div c <> '3\' + d`) {
		changes = append(changes, m.Change)
	}
	if want := []string{"every int64 → longint", "div → mod", "<> → =", "+ → -"}; !slices.Equal(changes, want) {
		t.Errorf("got %q, want %q", changes, want)
	}
}

func TestARefusalNamesTheLanguagesThatCanBeMutated(t *testing.T) {
	if got := mutableLanguages(lang.BuiltIn()); got != "C, C++, Go, Python, Java, Rust, JavaScript, Kotlin or C#" {
		t.Errorf("it names %s", got)
	}
}

func FuzzMutants(f *testing.F) {
	for _, seed := range []string{
		"", "if", "a ? b", "if (", "return", "range", "for (;;", "x = ) ] }", "a < b", "range(", "'", "if (&& a ||)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, language := range lang.BuiltIn() {
			if language.Mutation == nil {
				continue
			}
			for _, m := range mutantsOf(language, source) {
				m.Lines() // It must not panic.
				if m.Text() == source {
					t.Errorf("%s changes nothing", m.Change)
				}
			}
		}
	})
}
