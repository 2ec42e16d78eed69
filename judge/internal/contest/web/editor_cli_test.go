package web_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/browser"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/servetest"
)

const (
	oldPython = "print('old')\n"
	newPython = "a, b = map(int, input().split())\nprint(a + b)\n"
	someJava  = "public class A { public static void main(String[] a) { System.out.println(3); } }\n"
	cOrCpp    = "#include <stdio.h>\nint main() { puts(\"3\"); }\n"
)

// serveForEditing judges nothing, since what matters is what is stored.
func serveForEditing(t *testing.T) *servetest.Server {
	testkit.Slow(t)
	return servetest.Serve(t, servetest.OpenPractice+"languages: [c, cpp, pypy, python, java]\n", testkit.Files{
		"problems/two.yaml":   fixture.SumSpec,
		"problems/word.yaml":  "output_only: true\ncases: [{name: only, stdin: 1 2, stdout: 3}]\n",
		"problems/shown.yaml": "cases: [{sample: true, stdin: 1 2, stdout: 3}]\n",
		"old.py":              oldPython,
	}, "--no-local-worker", "--workers-listen=127.0.0.1:0")
}

// writer is a contestant at a problem's page.
type writer struct {
	browser.Tab
	server *servetest.Server
	own    *servetest.Visitor
}

func (w writer) logIn() {
	w.Helper()
	w.Visit(w.server.Ready.URL + "/login")
	w.Type("[name=name]", w.own.Name+"\t"+w.own.Password+"\r")
	w.Wants("document.body.dataset.account", w.own.Name)
}

func (w writer) open(problem string) {
	w.Helper()
	w.Visit(w.server.Ready.URL + "/problems/" + problem)
}

func (w writer) holds(text string) {
	w.Helper()
	w.Wants("document.getElementById('source').value", text)
}

func (w writer) choose(language string) {
	w.Helper()
	w.Run("{ const s = document.querySelector('select[name=language]'); s.value = '" + language + "';" +
		"s.dispatchEvent(new Event('change', {bubbles: true})) }")
}

// sent waits for a submission's page, and checks what the server has stored.
func (w writer) sent(language, text string) {
	w.Helper()
	w.Wants(`/^\/submissions\/\d+$/.test(location.pathname) && document.readyState`, "complete")
	path := w.Run("location.pathname")
	w.own.Get("/api/v1"+path).Wants(200, `"language":"`+language+`"`)
	if got := w.own.Get(path + "/file").Stdout; text != "" && got != text {
		w.Fatalf("%s is %q, want %q", path, got, text)
	}
}

// leave loads another page by a script, and waits for it.
func (w writer) leave(script string) {
	w.Helper()
	w.Run("window.isLeft = true; addEventListener('pagehide', () => (window.isLeft = false)); setTimeout(() => " +
		script + ")")
	w.Wants("!window.isLeft && document.readyState", "complete")
}

func TestTheEditorInABrowser(t *testing.T) {
	s := serveForEditing(t)
	ann := writer{Tab: browser.Open(t), server: s, own: s.Join("ann")}
	ann.logIn()
	ann.editsByKeyboard()
	ann.seesColoursInPlace()
	ann.sendsWhatCameLast()
	ann.isToldTheLanguage()
	ann.reopensASubmission()
	ann.worksInTwoTabs()
	ann.keepsHerDraftToHerself(s.Join("bo"))
	ann.managesWithoutScripts(s.Join("cy"))
}

func (w writer) editsByKeyboard() {
	w.open("sum")
	w.Type("#source", "if a:\rif b:\rx\r"+kb.Backspace+"y")
	const typed = "if a:\n    if b:\n        x\n    y"
	w.holds(typed)
	w.Shows(".editor .numbers", "1\n2\n3\n4")
	w.PressCtrl("a")
	w.Press("\t")
	w.holds("    if a:\n        if b:\n            x\n        y")
	w.PressCtrl("z")
	w.holds(typed)
	w.PressCtrl("a")
	w.PressShift("\t")
	w.holds("if a:\nif b:\n    x\ny")

	w.PasteOver("#source", "f() {\n\tg();")
	w.Press("\r\th\r}")
	w.holds("f() {\n\tg();\n\t\th\n}")
	w.PasteOver("#source", "<b>&amp;\n\n  <\n \n")
	w.PressCtrl("a")
	w.Press("\t")
	w.holds("  <b>&amp;\n\n    <\n   \n")

	w.PasteOver("#source", strings.Repeat("\n", 100)+"\t"+strings.Repeat("x", 200))
	w.Press("\r\r")
	w.Wants("(e => [e.scrollLeft, e.scrollTop + e.clientHeight >= e.scrollHeight - 1])(document.activeElement)",
		"0,true")

	w.PasteOver("#source", "print(1) # ")
	w.Wants("document.querySelector('.editor').matches('.coloured')", "true")
	w.Compose("ni hao")
	w.Wants("document.querySelector('.editor').matches('.coloured')", "false")
	w.Commit("你好")
	w.holds("print(1) # 你好")
	w.Shows(".colours .comment", "# 你好")

	w.Shows("#keys", "Escape and then Tab")
	w.Press(kb.Escape + "\t")
	w.Wants("document.activeElement.id", "enlarge")
	w.Run("addEventListener('submit', () => (window.isSent = true))")
	w.PressEnter()
	w.PressShift("\t")
	w.PressShift("\t") // It leads on through the editor, and so does the way back.
	w.Press("\t\t")
	w.Wants("document.activeElement.id + window.isSent", "enlargeundefined")
	w.PressShift("\t")
	w.PressCtrl("\r")
	w.sent("python", "print(1) # 你好")
	w.Shows(".source .number", "1")
}

func (w writer) seesColoursInPlace() {
	w.open("sum")
	const line = "\tstd::cout << \"题目 -> ffi\" << 12;\t/* é */ " +
		"for (int i = 0; i < n; i++) { return; } // 这是一个很长的注释 end\n"
	w.PasteOver("#source", "#include <iostream>\n/*\n"+strings.Repeat("int\n", 3000)+"int */ int\n"+line+"int last;")
	w.Shows(".editor .numbers", "3005")
	w.Wants("[...document.querySelectorAll('.colours .keyword')].map(e => e.textContent)", "int,for,int,return,int")
	w.Run("document.getElementById('source').scrollTo(1e6, 1e6)")
	w.Wants(`(() => {
		const area = document.getElementById("source"), box = area.getBoundingClientRect();
		const drawn = document.querySelector(".colours pre").getBoundingClientRect();
		const off = [drawn.right - box.left - area.clientWidth, drawn.bottom - box.top - area.clientHeight];
		return area.scrollLeft > 0 && off.every(pixels => Math.abs(pixels) <= 1) || off;
	})()`, "true")
}

func (w writer) sendsWhatCameLast() {
	file := w.server.Dir + "/old.py"
	w.open("sum")
	w.PasteOver("#source", " ")
	const placeOfButton = "send.getBoundingClientRect().top - send.form.getBoundingClientRect().top"
	place := w.Run(placeOfButton)
	w.PasteOver("#source", someJava)
	w.Type("[name=file]", file)
	w.holds("")
	w.Shows("#sent", "The file old.py will be sent.")
	w.Shows("#forecast", "as Python")
	w.Wants("Math.abs("+placeOfButton+" - "+place+") < 1", "true")
	w.Fits("editor-file")
	w.Click("#send")
	w.sent("python", oldPython)

	w.leave("history.back()")
	w.holds("")
	w.Wants("document.querySelector('[name=file]').files.length", "0")
	w.Type("[name=file]", file)
	w.PasteOver("#source", newPython)
	w.Shows("#sent", "The text in the editor")
	w.Click("#send")
	w.sent("python", newPython)

	w.open("sum")
	w.Type("[name=file]", file)
	w.Shows("#forecast", "as Python")
	testkit.Must(w, os.Chtimes(file, time.Time{}, time.Now().Add(time.Hour)))
	w.Click("#send")
	w.Shows("#changed", "old.py has changed")
	w.Wants("document.activeElement.id", "changed")
	w.Click("#set-aside button")
	w.holds(newPython)

	w.open("word")
	w.Type("[name=file]", file)
	w.PasteOver("#source", "3\n")
	w.Wants("document.querySelector('[name=file]').files.length", "0")
	w.Click("#send")
	w.sent("outputs", "")
}

func (w writer) isToldTheLanguage() {
	w.open("sum")
	w.PasteOver("#source", cOrCpp)
	w.Shows("#forecast", "could be C or C++")
	w.Fits("editor-asks")
	w.Click("#send")
	w.Wants("document.activeElement.name", "language")
	w.choose("c")
	w.Shows("#forecast", "as C.")
	w.Click("#send")
	w.sent("c", cOrCpp)

	// The choice stays with its source, and with a fix of it. It does not wait for the server to let go of another.
	w.leave("history.back()")
	w.Shows("#forecast", "as C.")
	w.PasteOver("#source", cOrCpp+"// fixed\n")
	w.Shows("#forecast", "as C.")
	w.Run("window.fetch = () => new Promise(() => {})")
	w.PasteOver("#source", someJava)
	w.PressCtrl("\r")
	w.sent("java", someJava)

	w.open("sum")
	w.Wants("document.querySelector('select[name=language]').selectedOptions[0].text", "Java (suggested)")
	w.choose("cpp")
	w.Shows("#forecast", "as C++, but does not look like it")
	w.PasteOver("#source", newPython)
	w.Shows("#forecast", "as C++, but does not look like it")
	w.Click("#send")
	w.sent("cpp", newPython)

	w.open("sum")
	w.choose("")
	w.Resize(375, 667)
	w.PasteOver("#source", cOrCpp)
	w.leave("document.getElementById('submit').submit()")
	w.seesRefusal("could be C or C++", cOrCpp)
	w.Wants("location.pathname", "/problems/sum")
	w.Fits("editor-refused")
}

func (w writer) seesRefusal(reason, kept string) {
	w.Helper()
	w.Wants("document.activeElement.role", "alert")
	w.Shows("#submit [role=alert]", reason)
	w.Wants("(box => box.top >= 0 && box.bottom <= innerHeight)(document.activeElement.getBoundingClientRect())",
		"true")
	w.holds(kept)
}

func (w writer) reopensASubmission() {
	const text = "\nprint('<b>\u200b')\n\n"
	id := w.own.Submit(text)
	w.Visit(fmt.Sprint(w.server.Ready.URL, "/submissions/", id))
	w.Fits("source")
	w.Show()
	w.Run("window.setTimeout = () => {}") // The button would say it only for a moment.
	w.Click("[data-copy]")
	w.Shows("[data-copy]", "Copied")
	w.Click("#edit")
	w.holds(text)
	w.Wants("location.search + document.activeElement.id", "source")
	w.PressCtrl("v")
	w.holds(text + text)
	w.leave("location.reload()")
	w.holds(text + text)
	w.Click("#set-aside button")
	w.holds(cOrCpp)
}

func (w writer) worksInTwoTabs() {
	w.open("two")
	w.holds("")
	w.PasteOver("#source", oldPython)
	other := w
	other.Tab = w.Sibling()
	w.leave("location.reload()")
	other.Show()
	other.open("two")
	other.holds(oldPython)
	other.PasteOver("#source", newPython)
	w.Show()
	w.Shows("#other-tab", "newer draft")
	w.leave("location.reload()")
	w.holds(oldPython)
	w.Fits("editor-two-tabs")
	w.Click("#other-tab button")
	w.holds(newPython)
	w.Click("#set-aside button")
	w.holds(oldPython)
	other.Visit("about:blank")
}

func (w writer) keepsHerDraftToHerself(next *servetest.Visitor) {
	w.open("two")
	w.PasteOver("#source", someJava)
	*w.own = *w.server.LogIn(w.resetAccount())
	w.leave("location.reload()")
	w.Wants("location.pathname", "/login")

	bo := writer{Tab: w.Tab, server: w.server, own: next}
	bo.logIn()
	bo.open("two")
	bo.holds("")
	bo.Wants("document.querySelectorAll('#set-aside button').length", "0")
	bo.leave("document.querySelector('.who button').click()")

	w.logIn()
	w.open("two")
	w.holds(someJava)
	w.Shows("#forecast", "as Java")
	w.Fits("editor")
}

// resetAccount ends the account's logins.
func (w writer) resetAccount() (made servetest.Credentials) {
	w.server.Judge("accounts", "reset", w.own.Name, "--format=json").Wants(0).Decode(&made)
	return made
}

func (w writer) managesWithoutScripts(next *servetest.Visitor) {
	w.ForbidScripts()
	w.Resize(375, 667)
	w.open("sum")
	w.Type("#source", "print(3)")
	w.Type("[name=file]", w.server.Dir+"/old.py")
	w.Click("#send")
	w.seesRefusal("both a text and a file", "print(3)")
	w.Click("#send")
	w.sent("python", "print(3)")

	w.open("two")
	w.Type("#source", "print(4)")
	w.open("sum")
	w.Run("history.back()")
	w.holds("print(4)")
	w.Run("document.querySelector('.who button').click()")
	w.Wants("location.pathname", "/login")
	w.Type("[name=name]", next.Name+"\t"+next.Password+"\r")
	w.Wants("document.body.dataset.account", next.Name)
	w.Run("history.go(-2)")
	w.Wants("location.pathname + document.readyState + document.body.dataset.account",
		"/problems/twocomplete"+next.Name)
	w.holds("")
}
