package statement_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/statement"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/statementtest"
)

func nameOf(file *statement.File) string { return file.Name }

func TestTheTitle(t *testing.T) {
	for text, want := range map[string]string{
		"# Own *one*\n\na": "Own <em>one</em>", "a": "Plain", "# Story\na\n# Input\nb": "Plain",
		"# Plain\n# Input\nb": "Plain", "<h1>Own</h1>a": "Own",
	} {
		page := statementtest.Markdown(t, text)
		if got := string(page.Title.With(nameOf)); got != want || strings.Contains(page.HTML, "Plain") {
			t.Errorf("%q has the title %q and the body %s, want the title %q", text, got, page.HTML, want)
		}
	}
}

func TestAFormulaKeepsItsPunctuation(t *testing.T) {
	const want = `<p>a <span class="whole">(<math><mi>n</mi></math>),</span> <math><mi>m</mi></math> b</p>`
	if got := statementtest.Markdown(t, "a ($n$), $m$ b").HTML; !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestPicturesAndLinks(t *testing.T) {
	files := testkit.Files{
		"图 (1).PNG": statementtest.PNG(1), "a/b.png": statementtest.PNG(2), "b.png": statementtest.PNG(3),
		"c.svg": "<?xml version='1.0'?><svg/>", "page.png": "<html><script>", "notes.txt": "a",
		"d.pdf": statementtest.PDF(1),
	}
	embedded := "data:image/png;base64," + base64.StdEncoding.EncodeToString([]byte(statementtest.PNG(4)))
	for text, want := range map[string][]string{
		"![x](<图 (1).PNG>)":              {`<img src="1.png" alt="x">`},
		"![](a/b.png) ![](./b.png)":      {`<img src="b.png" alt=""> <img src="b-2.png" alt="">`},
		"![](file://c.svg?type=1)":       {`<img src="c.svg"`},
		"![](" + embedded + ")":          {`<img src="picture.png"`},
		"[a](notes.txt) [b](tool.py)":    {`<a download="notes.txt" href="notes.txt">a</a> <a download="tool.py"`},
		"@[PDF](d.pdf)":                  {`Download the statement (PDF)</a></p><iframe title="d.pdf" src="d.pdf">`},
		"\n![x](none.png)":               {"![x](none.png)", `s/p.md:2: the picture "none.png" cannot be shown`},
		"![](page.png)":                  {"![](page.png)", "it is not a PNG"},
		"![](../data/secret/1.ans)":      {"![](../data", "it is not a PNG"},
		"[a](../data/secret/1.ans)":      {"[a](../data", "it is no attachment"},
		"![](/etc/a.png)":                {"![](/etc/a.png)", "does not lie with the statement"},
		"![](https://example.org/a.png)": {`<a href="https://example.org/a.png"`, "loads nothing from other sites"},
		"![](d.pdf)":                     {`<a download="d.pdf"`, "only linked to, since it is a PDF"},
		"@[pdf](b.png)":                  {"@[pdf](b.png)", "it is not a PDF"},
		"# Only a title":                 {"", "has no text"},
		"a\n\xc7\xf3":                    {"\ufffd", "p.md:2: the statement will be garbled"},
	} {
		files["p.md"] = text
		p := statementtest.Problem("p.md", files)
		p.Attachments = []source.File{{Path: "tool.py", Content: blob.Of(nil)}}
		statementtest.Read(t, p).Wants(want[0], want[1:]...)
	}
}

func TestTheReasonWhyAPictureIsMissing(t *testing.T) {
	for name, want := range map[string]string{
		"img/game.png": "s/img/game.png is not one of this problem's files; move it to s/p/img/game.png",
		"Own.png":      `the file is called "own.png", and the letter case counts`,
		"img/none.png": "there is no such file in s/p",
	} {
		picture := statementtest.PNG(1)
		files := testkit.Files{"p.md": "![b](" + name + ")", "img/game.png": picture, "p/own.png": picture}
		p := statementtest.Problem("p.md", files)
		p.Statements[""].Files.Folders = []string{"s/p", "s"}
		p.Statements[""].Files.MayName = func(name string) bool { return strings.HasPrefix(name, "s/p/") }
		statementtest.Read(t, p).Wants(name, want)
	}
}

func TestAPictureMayBeAnyPageOfAPDF(t *testing.T) {
	draw := func(_ *blob.Blob, page int) (*blob.Blob, error) {
		return blob.Of([]byte(statementtest.PNG(20 * page))), nil
	}
	const text = `\includegraphics{d}\includegraphics[page=3]{d}`
	p := statementtest.Problem("p.tex", testkit.Files{"p.tex": text, "d.pdf": statementtest.PDF(3)})
	document, err := statement.Read(p, "", statement.Options{Rasterize: draw})
	testkit.Must(t, err)
	moved := &problem.Problem{}
	moved.AddStatement("", document.Portable(document.Source, ""))
	statementtest.Read(t, moved).Wants(`<img src="d.png" alt=""><img src="d-2.png" alt="">`)
	const want = `<img src="d.png" alt="" width="10"><img src="d-2.png" alt="" width="30">`
	if got := string(document.Body.With(nameOf)); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestOtherMarkups(t *testing.T) {
	read := func(name, text string) statementtest.Page {
		return statementtest.Read(t, statementtest.Problem(name, testkit.Files{name: text}))
	}
	read("p.html", "<title>No</title><style>p{}</style><p>a*b*\n\n\n    $c$<!-- no --><pre>1\n\n2</pre>").
		Wants("<p>a*b*       ⟦c⟧</p><pre> 1  2</pre>")
	read("p.txt", "a *b*\n  $c$\n").Wants("<code>a *b*   $c$ </code>")
	read("p.pdf", statementtest.PDF(1)).Wants("<iframe")
	read("p.typ", "= Sum").Wants("", "s/p.typ:1: nobody could read this statement")
	read("p.md", strings.Repeat("word "+strings.Repeat("-", 1018)+"\n", 1025)).
		Wants("word", "p.md:1025: the statement is larger than 1 MiB")
}

func TestSamplesStandWhereTheyAreAskedFor(t *testing.T) {
	text := "[a][x]\n\n- b {{nextsample}}\n- c\n\n```input7\n3\n```\n\n" +
		"{{remainingsamples}}\n\nd\n\n[x]: https://example.org"
	p := statementtest.Problem("p.md", testkit.Files{"p.md": text})
	for _, input := range []string{"<1>", "2", "3"} {
		p.Cases = append(p.Cases, problem.Case{Sample: true, Input: blob.Of([]byte(input)), Answer: blob.Of(nil)})
	}
	page := statementtest.Read(t, p)
	page.Wants(`>a</a></p><ul><li>b </li><li>c</li></ul>` +
		`<div class="sample"><div data-file="1.in"><h3>Sample input 1</h3><pre> &lt;1&gt;`)
	page.Wants(`Sample input 3</h3><pre> 2</pre></div><div data-file="2.out"><h3>Sample output 3</h3><pre></pre>` +
		"</div></div><p>d</p>")
	if count := strings.Count(page.HTML, "Sample input"); count != 3 {
		t.Errorf("%d samples are shown, want 3", count)
	}
}

func TestASampleComesBeforeTheLineAfterItsMarker(t *testing.T) {
	p := statementtest.Problem("p.md", testkit.Files{"p.md": "a\n{{nextsample}}\nb"})
	p.Cases = []problem.Case{{Sample: true, Input: blob.Of(nil), Answer: blob.Of(nil)}}
	statementtest.Read(t, p).Wants("</pre></div></div><p>b</p>")
}

func TestAPortableStatementShowsTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"p.md":  "![a](<x y/图.png>) <img src='x y/图.png' width=9> ![b][r]\n\n`![](none)`\n\n[r]: file://b.jpg",
		"q.md":  "<IMG SRC = 'x y/图.png'> ![](c\\_d.png)",
		"r.md":  "![](b.jpg)\n\n@[pdf](file://e f.pdf)",
		"p.tex": `\illustration{.3}{x y/图}{a} \includegraphics[width=2cm]{b.jpg}`,
	} {
		files := testkit.Files{name: text, "x y/图.png": statementtest.PNG(1), "b.jpg": statementtest.PNG(2)}
		files["c_d.png"], files["e f.pdf"] = statementtest.PNG(3), statementtest.PDF(1)
		original := statementtest.Read(t, statementtest.Problem(name, files))
		moved := &problem.Problem{}
		moved.AddStatement("", original.Portable(original.Source, "new/"))
		statementtest.Read(t, moved).Wants(original.Outline())
		if len(original.Files) != 2 {
			t.Errorf("%s names %d files, want 2", name, len(original.Files))
		}
	}
}

func TestSamplesAreWrittenIntoMarkdown(t *testing.T) {
	samples := []problem.Sample{
		{Input: blob.Of([]byte("```\n"))},
		{Interaction: blob.Of([]byte("> 1\n"))},
	}
	const want = "A\n\n### Sample input\n\n````\n```\n````\n" +
		"\n\n### Sample output\n\n```\n\n```\n" +
		"B\n\n### Sample interaction\n\n```\n> 1\n```\n"
	if got := statement.WithSamples("A{{nextsample}}B", samples); got != want {
		t.Errorf("got %q", got)
	}
}
