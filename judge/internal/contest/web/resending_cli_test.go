package web_test

import (
	"testing"

	"queenside/judge/internal/testkit/browser"
)

func TestWhatIsSentAgainInABrowser(t *testing.T) {
	s := serveForEditing(t)
	ann := writer{Tab: browser.Open(t), server: s, own: s.Join("ann")}
	ann.logIn()
	ann.submitsOnceAcrossBack()
	ann.triesADroppedFile()
}

// The form's field "earlier" has another value on each of the pages, and must not make it another form.
func (w writer) submitsOnceAcrossBack() {
	const fixed = cOrCpp + "// fixed\n"
	w.open("sum")
	w.PasteOver("#source", cOrCpp)
	w.choose("c")
	w.Shows("#forecast", "as C.")
	w.Run("window.fetch = () => new Promise(() => {})")
	w.PasteOver("#source", fixed)
	w.Wants("send.form.earlier.value", "c")
	w.open("two")
	w.leave("history.back()")
	w.Shows("#forecast", "as C.")

	w.ClickAndLoseAnswer("#send")
	w.StepBack()
	w.Shows("#forecast", "as C.")
	w.Click("#send")
	w.sent("c", fixed)
	w.own.Get("/submissions/2").Wants(404)

	// Now that it has been answered, the same is a new submission.
	w.leave("history.back()")
	w.Shows("#forecast", "as C.")
	w.Click("#send")
	w.Wants("location.pathname", "/submissions/2")
}

// No worker ends a trial, so a further click repeats it unless the form has changed.
func (w writer) triesADroppedFile() {
	drop := func(name, text string) {
		w.Run(`{
			const dataTransfer = new DataTransfer();
			dataTransfer.items.add(new File([` + browser.Quote(text) + `], ` + browser.Quote(name) + `));
			document.getElementById("source").dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
		}`)
		w.Shows("#sent", "The file "+name+" will be sent.")
		w.Shows("#forecast", "as Python")
	}
	w.open("shown")
	w.PasteOver("#source", someJava)
	drop("old.py", oldPython)
	w.holds("")
	w.Click("#try-samples")
	w.Shows("#trial-status", "Waiting")
	w.own.Get("/trials/2").Wants(404)

	drop("new.py", newPython)
	w.Click("#try-samples")
	w.own.AwaitText("/trials/2", "Waiting")
	w.Click("#send")
	w.sent("python", newPython)
}
