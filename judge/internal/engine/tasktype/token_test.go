package tasktype

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestOnlyAnOutputWithItsTokenPasses(t *testing.T) {
	for output, want := range map[string]string{
		"key\n1\nkey\n": "1\nkey\n", "key\n": "",
		"": unauthorized, "key": unauthorized, "keys\n1\n": unauthorized, "kkey\n1\n": unauthorized,
	} {
		for _, reader := range []io.Reader{strings.NewReader(output), iotest.OneByteReader(strings.NewReader(output))} {
			var got strings.Builder
			writer := newTokenWriter(&got, "key")
			_, err := io.Copy(writer, reader)
			if err := errors.Join(err, writer.finish()); err != nil || got.String() != want {
				t.Errorf("%q became %q, want %q; error %v", output, got.String(), want, err)
			}
		}
	}
}
