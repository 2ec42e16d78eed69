package record

import (
	"bytes"
	"compress/flate"
	"hash/crc32"
	"io"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/unit"
)

// Output is what a submission has for one case. It is kept as a zip holds it, so a zip is put together at no cost.
type Output struct {
	Name          string
	IsCarriedOver bool

	Digest             string
	Size, DeflatedSize unit.Bytes
	CRC32              uint32
	// Deflated may be nil once it is stored.
	Deflated []byte
}

// NewOutput compresses a file that was sent.
func NewOutput(name string, content *blob.Blob) (Output, error) {
	var deflated bytes.Buffer
	compressor, _ := flate.NewWriter(&deflated, flate.DefaultCompression) // It only checks the level.
	checksum := crc32.NewIEEE()
	if err := blob.Copy(io.MultiWriter(compressor, checksum), content); err != nil {
		return Output{}, err
	}
	err := compressor.Close()
	return Output{
		Name:         name,
		Digest:       content.Digest().String(),
		Size:         unit.Bytes(content.Size()),
		DeflatedSize: unit.Bytes(deflated.Len()),
		CRC32:        checksum.Sum32(),
		Deflated:     deflated.Bytes(),
	}, err
}
