package icpc

import (
	"bytes"
	"compress/flate"
	"iter"
)

// Text is an answer that has been written out, and is mostly compressed. A slow reader thus holds on to little, where
// a view would keep the whole contest as it was.
type Text struct {
	head, deflated []byte
	// Size is what it has when it is sent.
	Size int
}

// maxHeadBytes is enough for most answers, which are then not worth compressing.
const maxHeadBytes = 64 << 10

// TextOf joins some pieces. Nothing that stays in memory can fail.
func TextOf(pieces iter.Seq[[]byte]) (text Text) {
	var rest bytes.Buffer
	var deflater *flate.Writer
	for piece := range pieces {
		if text.Size += len(piece); text.Size <= maxHeadBytes {
			text.head = append(text.head, piece...)
			continue
		}
		if deflater == nil {
			deflater, _ = flate.NewWriter(&rest, flate.BestSpeed)
		}
		_, _ = deflater.Write(piece)
	}
	if deflater != nil {
		_ = deflater.Close()
		text.deflated = bytes.Clone(rest.Bytes())
	}
	return text
}

// Pieces returns it in parts, each of which lasts only until the next.
func (t Text) Pieces() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if t.Size == 0 || !yield(t.head) || t.deflated == nil {
			return
		}
		inflater, piece := flate.NewReader(bytes.NewReader(t.deflated)), make([]byte, maxHeadBytes/2)
		for {
			length, err := inflater.Read(piece)
			if !yield(piece[:length]) || err != nil {
				return
			}
		}
	}
}
