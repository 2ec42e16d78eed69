package latex_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/statementtest"
)

func wantsEach(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		statementtest.LaTeX(t, source).Wants(want)
	}
}

func TestText(t *testing.T) {
	wantsEach(t, map[string]string{
		"``a'' -- b---c~d, 5\\% \\$6 \\#1 a\\_b": "“a” – b—c\u00a0d, 5% $6 #1 a_b",
		`Erd\H{o}s, \"a\'e\c c, \ss{} \ldots`:    "Erdős, äéç, ß …",
		"a*b*c [x](y) <b>z</b>\n- 1\n2. \\&lt;": "" +
			"a*b*c [x](y) &lt;b&gt;z&lt;/b&gt; - 1 2. &amp;lt;",
		`{\bf a {\it b}} c\textbf{d.}e \emph{f }g`: "" +
			"<strong>a</strong> <em><strong>b</strong></em> c<strong>d.</strong>e <em>f</em> g",
		"\\texttt{--a'' `}\\verb|b\\|":    "<code>--a&#39;&#39; `b\\</code>",
		"{\\em a\n\nb} c":                 "<p><em>a</em></p><p><em>b</em> c</p>",
		`a\\[2mm] b\\ [c]\\`:              "<p>a<br>b<br>[c]</p>",
		`\section*{In $n$}\subsection{B}`: "<h2>In ⟦n⟧</h2><h3>B</h3>",
		`\begin{Input}a\end{Input}\OutputFile b`: "" +
			"<h2>Input</h2><p>a</p><h2>Output</h2><p>b</p>",
		`\href{https://example.org/a%20#b}{c}`: "" +
			`<a href="https://example.org/a%20#b" rel="noreferrer">c</a>`,
		`\href{javascript:alert(1)}{c}`: `href="https://javascript:`,
		`a\footnote{b $c$}. \textcolor{red}{d}`: "" +
			`a<sup>1</sup>. <span class="red">d</span></p><div><hr><ol><li><p>b ⟦c⟧`,
		`\noindent\vspace*{-2mm}\parbox[t]{3cm}{a}\vskip 1em b`:            "<p>a b</p>",
		"\\begin{lstlisting}[language=C]\n  a % b\n```\n\\end{lstlisting}": "<code>  a % b ``` </code>",
	})
}

func TestFormulas(t *testing.T) {
	wantsEach(t, map[string]string{
		`$a$$b$1 $$c$$ \(d\) \[e\] $$$f$$$`:                    "⟦a⟧⟦b⟧1 ⟦c⟧ ⟦d⟧ ⟦e⟧ ⟦f⟧",
		"$5 ab % hush\n$ and $ x\\ $.":                         "⟦5ab⟧ and ⟦x⟧.",
		`\newcommand{\maxn}{10^5}$n \le \maxn \text{ if $a$}$`: "⟦n≤105\u00a0if\u00a0a⟧",
		`\eqref{e}\begin{align}a&=1\label{e}\\b\end{align}`:    "(1)⟦a=1(1)b⟧",
		`\num{1000} in \timelimit{} s, $\timelimit$`:           "⟦1000⟧ in 1 s, ⟦1⟧",
	})
}

func TestListsTablesAndFigures(t *testing.T) {
	wantsEach(t, map[string]string{
		`\begin{itemize}\item a\begin{enumerate}\item b\item c\end{enumerate}\item[d:] e\end{itemize}`: "" +
			"<li><p>a</p><ol><li>b</li><li>c</li></ol></li><li><p><strong>d:</strong> e</p></li></ul>",
		`\begin{enumerate}[(a)]\item x\end{enumerate}`: `<ol type="a"><li><p>x</p>`,
		`\begin{tabular}{|l|r|}\hline A & B \\\hline \bf 1 & $|s|$ | \verb.a|b. \\ \hline\end{tabular}`: "" +
			`<thead><tr><th>A</th><th class="right">B</th></tr></thead><tbody>` +
			`<tr><td><strong>1</strong></td><td class="right">⟦|s|⟧ | <code>a|b</code></td></tr></tbody>`,
		"\\illustration{1}{a}\nIn":            "</figure><p>In</p>",
		`\begin{tabular}{l}a\\b\end{tabular}`: "<table><tbody><tr><td>a</td>",
		`\begin{tabular}{ll}\multicolumn{2}{c}{a}\\\multirow{2}{*}{b}&c\\&d\end{tabular}`: "" +
			`<td class="center" colspan="2"><p>a</p></td></tr><tr><td rowspan="2"><p>b</p></td><td><p>c</p></td></tr>` +
			"<tr><td><p>d</p></td></tr>",
		`\illustration{0.3}{a}{By \emph{b}}`: `<figure class="right sized w30"><p><img src="a.png" alt=""></p>` +
			"<figcaption><p>By <em>b</em></p>",
		`See \ref{f}.\begin{figure}[h]\includegraphics[width=.5\textwidth]{a.png}\caption{C}\label{f}\end{figure}`: "" +
			`See 1.</p><figure><p><img src="a.png" alt="" class="sized w50"></p><figcaption><p>Figure 1: C</p>`,
	})
}

func TestListsKeepTheirNumbers(t *testing.T) {
	enumerate := func(content string) string { return `\begin{enumerate}` + content + `\end{enumerate}` }
	wantsEach(t, map[string]string{
		enumerate(`\setcounter{enumi}{-1}\item a\item b`): "" +
			`<ol start="0"><li>a</li><li>b</li>`,
		enumerate(`[label=\alph*, start=3]\item a`): `<ol start="3" type="a">`,
		enumerate(`\item[0.] a\item b`): "" +
			"<ul><li><strong>0.</strong> a</li><li><strong>1. </strong>b",
		enumerate(`\item a\addtocounter{enumi}{2}\item b`):  "<li><strong>4. </strong>b",
		enumerate(`\item a`) + enumerate(`\item b`):         "<ol><li>a</li></ol><ol><li>b</li></ol>",
		enumerate(`\item a`) + enumerate(`[resume]\item b`): `<ol start="2"><li>b`,
		enumerate(`\item`+enumerate(`\item\item`)+`\item\label{b}`) + `see \ref{b}`: "" +
			"see 2",
	})
}

func TestTextThatOptionsWouldChange(t *testing.T) {
	wantsEach(t, map[string]string{
		`\begin{quote}[1, n] a\end{quote}`:                        "<p>[1, n] a</p>",
		`\lstinline[language=C]{a[i]}`:                            "<p><code>a[i]</code></p>",
		"\\begin{alltt}\n1 2\n3\n\\end{alltt}":                    "<p><code>1 2</code><br><code>3</code></p>",
		`\begin{table}\caption{a}\label{t}\end{table}\autoref{t}`: "<p>Table\u00a01</p>",
	})
	statementtest.LaTeX(t, `\captionof{table}{a}\section{B}\label{s}\ref{s}`).Wants(`\ref{s}`, `has the label "s"`)
}

func TestNoHiddenBranchOrLineIsShown(t *testing.T) {
	for source, want := range map[string][]string{
		`\iffalse \ifmmode a\fi hush\newif\ifb\fi b`:     {"<p>b</p>"},
		`\let\on\iftrue\iffalse\on a\fi hush\fi b`:       {"<p>b</p>"},
		`\iffalse \ifthenelse{a}{hush}{}\fi $a\iff b$`:   {"<p>⟦a⟺b⟧</p>"},
		`\ifsolution hush\else b\fi`:                     {"<p>b</p>", `\ifsolution cannot be worked out`},
		`\begin{center}a\end{document} hush`:             {"<p>a</p>", "closes center"},
		"a\n\\begin{comment} hush\\end {comment}":        {"<p>a</p>", `p.tex:2: this comment has no \end`},
		`\input{more} b \endinput hush`:                  {"<p>a b</p>"},
		`\lstinputlisting[firstline=2, lastline=3]{a.c}`: {"<code>b c </code>"},
		`\lstinputlisting[linerange={2-2}]{a.c}`:         {"<code>b </code>"},
		`\lstinputlisting[linerange={2-2,3-3}]{a.c}`:     {`\lstinputlisting{a.c}`, "cannot be worked out"},
	} {
		files := testkit.Files{"p.tex": source, "more.tex": `a \endinput hush`, "a.c": "hush\nb\nc\nhush\n"}
		page := statementtest.Read(t, statementtest.Problem("p.tex", files))
		page.Wants(want[0], want[1:]...)
		if strings.Contains(page.Source, "hush") {
			t.Errorf("%s gives %s", source, page.Source)
		}
	}
}

func TestWhatAuthorsHideStaysHidden(t *testing.T) {
	const source = "a % hush\n\\iffalse hush\\fi\\begin{comment}hush\\end{comment}" +
		"\\phantom{hush}%\\includegraphics{hush}\n" +
		"\\begin{tikzpicture}% hush\n\\end{tikzpicture}\\end{document} hush"
	page := statementtest.LaTeX(t, source)
	page.Wants(`\begin{tikzpicture}`, "p.tex:3: only LaTeX can draw")
	if strings.Contains(page.HTML+page.Source, "hush") {
		t.Errorf("got %s", page.Source)
	}
}

func TestWhatCannotBeShownStaysAsTyped(t *testing.T) {
	for source, want := range map[string][]string{
		"\n\\note{keep \\emph{it}} b":  {`\note{keep <em>it</em>} b`, `s/p.tex:2: the command \note is not known`},
		"$a\n+\\oops$":                 {`⟦a+\oops⟧`, `p.tex:2: the command \oops`},
		"a $b \\le c\n\nd":             {`a $b \le c</p><p>d`, "p.tex:1: this formula is never closed"},
		`$\frac a$`:                    {`<code>$\frac a$</code>`, "lacks its argument"},
		`\begin{box}a\end{box}`:        {`\begin{box} a \end{box}`, "the environment box"},
		`\begin{itemize}\item a`:       {"<li>a</li>", `has no \end`},
		"a}":                           {"a}", "nothing that opens it"},
		"\n\n\\includegraphics{b.png}": {"![](b.png)", `p.tex:3: the picture "b.png"`},
		`\includegraphics{A.PNG}`:      {"![](A.PNG)", `called "a.png"`},
		`\ref{none}`:                   {`\ref{none}`, `has the label "none"`},
		`\input{/etc/passwd}`:          {`\input{/etc/passwd.tex}`, "does not lie with the statement"},
		`\verbatiminput{../../a}`:      {`\verbatiminput{../../a}`, "does not lie with the statement"},
		`\def\a{\a}\a b`:               {`\a b`, "macros expand to more than", "is not known"},
	} {
		statementtest.LaTeX(t, source).Wants(want[0], want[1:]...)
	}
}

func TestIncludedFilesConstantsAndSamples(t *testing.T) {
	p := statementtest.Problem("p.tex", testkit.Files{
		"p.tex":    `\problemname{The $n$ \constant{N}}\input{more}\nextsample after\exmp{9}{8}\input loop`,
		"more.tex": "\n\\oops", "loop.tex": `\input{loop}`,
	})
	p.Statements[""].Constants = map[string]string{"N": "7"}
	p.Cases = []problem.Case{{Sample: true, Input: blob.Of([]byte("in")), Answer: blob.Of([]byte("out"))}}
	page := statementtest.Read(t, p)
	page.Wants(`out</pre></div></div><p>after</p><div class="sample half"><div><h3>Sample input 2</h3><pre> 9`,
		"s/loop.tex:1: \"loop.tex\" cannot be included: a statement may name at most",
		`s/more.tex:2: the command \oops`)
	if !strings.HasPrefix(page.Source, "# The $n$ 7\n\n") {
		t.Errorf("the Markdown is %q", page.Source)
	}
}

func TestWhatContestsOwnTemplatesDo(t *testing.T) {
	wantsEach(t, map[string]string{
		`a\ifx\problemname\undefined b\fi\ifdefined\textbf c\fi`:         "<p>ac</p>",
		`\providecommand\textbf{x}\textbf a \problemyamlname`:            "<strong>a</strong> Plain",
		`\excludecomment{key}a\begin{key}b\end{key}c`:                    "<p>ac</p>",
		`a "--- b "c" \rule{1cm}{1pt}\rule{0pt}{1em}.`:                   "a — b &#34;c&#34; ____.",
		`Print "--- END ---" or "--- a".`:                                "Print &#34;— END —&#34; or &#34;— a&#34;.",
		`a~"--- b~"--- c "--- d ("e")`:                                   "a\u00a0— b\u00a0— c — d (&#34;e&#34;)",
		`"---" or "a"--- b`:                                              "&#34;—&#34; or &#34;a&#34;— b",
		`\ref{x}\begin{enumerate}[a)]\item\item\label{x}\end{enumerate}`: "<p>b</p>",
		"\\begin{lstlisting}[caption={A $n$}]\nb\n\\end{lstlisting}":     "<p>A ⟦n⟧</p><pre>",
	})
	statementtest.LaTeX(t, `\ifthenelse{\boolean{key}}{a}{b}`).Wants("<p>b</p>", "first branch is not shown")
	statementtest.LaTeX(t, `\textcolor{white}{a}`).Wants("<p>a</p>", "white text")
	statementtest.LaTeX(t, `\begin{tabular}{r@{.}l}3&14\end{tabular}`).Wants("14", `"." between`)
}
