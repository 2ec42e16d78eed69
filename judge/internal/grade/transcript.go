package grade

import (
	"bytes"
	"strings"
	"sync"

	"queenside/judge/internal/printable"
)

// transcript records an interaction, with < before the interactor's lines and > before the submission's.
type transcript struct {
	mu      sync.Mutex
	text    []byte
	midLine bool
	last    bool // who spoke
}

const mostTranscribed = 256 << 10

func (t *transcript) overhear(fromInteractor bool, said []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.text) > mostTranscribed {
		return
	}
	if t.midLine && t.last != fromInteractor {
		t.text, t.midLine = append(t.text, '\n'), false
	}
	mark := "> "
	if fromInteractor {
		mark = "< "
	}
	for line := range bytes.Lines(said) {
		if !t.midLine {
			t.text = append(t.text, mark...)
		}
		t.text, t.midLine, t.last = append(t.text, line...), line[len(line)-1] != '\n', fromInteractor
	}
}

func (t *transcript) String() string {
	return printable.Text(printable.Clip(strings.TrimSuffix(string(t.text), "\n"), mostTranscribed))
}
