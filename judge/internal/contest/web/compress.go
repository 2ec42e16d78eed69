package web

// The length of a compressed text tells how much its parts have in common. So a secret, such as a form's token, must
// never be compressed together with text that an outsider can choose. Here only what many readers share is compressed,
// each part by itself and once. The rest of an answer goes into the same gzip stream as it is.

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

// textPart is a part of an answer.
type textPart interface {
	plain() []byte
	// deflated returns whole blocks that end on a byte, refer to nothing before them, and are not the last.
	deflated() []byte
}

// sharedText has no secret that its readers must keep.
type sharedText struct {
	text     []byte
	compress func() []byte
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.DefaultCompression) // The level is valid.
	return compressor
}}

func newSharedText(text []byte) *sharedText {
	return &sharedText{text: text, compress: sync.OnceValue(func() []byte {
		compressor, _ := compressors.Get().(*flate.Writer)
		defer compressors.Put(compressor)
		var blocks bytes.Buffer
		compressor.Reset(&blocks)
		_, _ = compressor.Write(text) // A buffer takes everything.
		_ = compressor.Flush()
		return blocks.Bytes()
	})}
}

func (t *sharedText) plain() []byte    { return t.text }
func (t *sharedText) deflated() []byte { return t.compress() }

// privateText is never compressed.
type privateText []byte

func (t privateText) plain() []byte { return t }

// deflated writes the stored blocks of RFC 1951, section 3.2.4.
func (t privateText) deflated() (blocks []byte) {
	for chunk := range slices.Chunk(t, math.MaxUint16) {
		size := uint16(len(chunk))
		blocks = append(blocks, 0, byte(size), byte(size>>8), ^byte(size), ^byte(size>>8))
		blocks = append(blocks, chunk...)
	}
	return blocks
}

// encoded returns the pieces of an answer, and sets the headers that say how they are encoded.
func (r *request) encoded(parts ...textPart) (pieces [][]byte) {
	r.w.Header().Add("Vary", "Accept-Encoding")
	if !takesGzip(r.Header) {
		for _, part := range parts {
			pieces = append(pieces, part.plain())
		}
		return pieces
	}
	const (
		header    = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff" // RFC 1952: deflate, with no name, time or system
		lastBlock = "\x01\x00\x00\xff\xff"                     // stored, and empty
	)
	r.w.Header().Set("Content-Encoding", "gzip")
	pieces = append(pieces, []byte(header))
	var checksum, size uint32
	for _, part := range parts {
		pieces = append(pieces, part.deflated())
		checksum = crc32.Update(checksum, crc32.IEEETable, part.plain())
		size += uint32(len(part.plain()))
	}
	trailer := binary.LittleEndian.AppendUint32([]byte(lastBlock), checksum)
	return append(pieces, binary.LittleEndian.AppendUint32(trailer, size))
}

func takesGzip(header http.Header) bool {
	for coding := range strings.SplitSeq(header.Get("Accept-Encoding"), ",") {
		name, weight, hasWeight := strings.Cut(strings.ToLower(strings.ReplaceAll(coding, " ", "")), ";q=")
		if name == "gzip" {
			value, _ := strconv.ParseFloat(weight, 64)
			return !hasWeight || value > 0
		}
	}
	return false
}

func sizeOf(pieces [][]byte) (size int) {
	for _, piece := range pieces {
		size += len(piece)
	}
	return size
}

func (r *request) sendPieces(contentType string, pieces [][]byte) error {
	r.w.Header().Set("Content-Type", contentType)
	r.w.Header().Set("Content-Length", strconv.Itoa(sizeOf(pieces)))
	for _, piece := range pieces {
		_, _ = r.w.Write(piece) // The client may have gone.
	}
	return nil
}

// hasVersion names the version of an answer, in any encoding. It answers by itself if the client has that one.
func (r *request) hasVersion(version string) bool {
	tag := strconv.Quote(version)
	r.w.Header().Set("ETag", "W/"+tag)
	if !strings.Contains(r.Header.Get("If-None-Match"), tag) {
		return false
	}
	r.w.WriteHeader(http.StatusNotModified)
	return true
}
