package tasktype

import (
	"io"
	"strings"
)

// unauthorized stands for an output that lacks its token. These are UOJ's words.
const unauthorized = "Unauthorized output\n"

// tokenWriter passes on what follows a first line that is the token, and nothing of any other output.
type tokenWriter struct {
	to io.Writer
	// awaited is the rest of that line.
	awaited string
	isWrong bool
}

func newTokenWriter(to io.Writer, token string) *tokenWriter {
	return &tokenWriter{to: to, awaited: token + "\n"}
}

func (w *tokenWriter) Write(data []byte) (int, error) {
	size := min(len(data), len(w.awaited))
	rest, matches := strings.CutPrefix(w.awaited, string(data[:size]))
	w.isWrong = w.isWrong || !matches
	if w.isWrong {
		return len(data), nil
	}
	w.awaited = rest
	written, err := w.to.Write(data[size:])
	return size + written, err
}

// finish is for after the last write.
func (w *tokenWriter) finish() (err error) {
	if w.awaited != "" {
		_, err = io.WriteString(w.to, unauthorized)
	}
	return err
}
