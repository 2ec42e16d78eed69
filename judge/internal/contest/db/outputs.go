package db

import (
	"archive/zip"
	"bytes"
	"path"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/contest/record"
)

func (t *transaction) addOutputs(submission int64, outputs []record.Output) {
	for _, o := range outputs {
		if !o.IsCarriedOver {
			t.exec("INSERT INTO output_files VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
				o.Digest, submission, int64(o.Size), o.CRC32, int64(o.DeflatedSize), o.Deflated)
		}
	}
	t.listOutputs(submission, outputs)
}

// listOutputs is for those whose files are stored.
func (t *transaction) listOutputs(submission int64, outputs []record.Output) {
	for _, o := range outputs {
		t.exec("INSERT INTO outputs (submission, name, carried_over, digest) VALUES (?, ?, ?, ?)",
			submission, o.Name, o.IsCarriedOver, o.Digest)
	}
}

// Outputs lists a submission's, without their content. A program has none.
func (d *Contest) Outputs(submission int64) ([]record.Output, error) {
	const query = `SELECT o.name, o.carried_over, o.digest, f.size, f.crc32, f.deflated_size
		FROM outputs o JOIN output_files f ON f.digest = o.digest
		WHERE o.submission = ? ORDER BY o.id`
	fields := func(o *record.Output) []any {
		return []any{&o.Name, &o.IsCarriedOver, &o.Digest, &o.Size, &o.CRC32, &o.DeflatedSize}
	}
	return all(d, fields, query, submission)
}

// RoomOfOutputs returns how much an account's outputs for a problem have added to the database.
func (d *Contest) RoomOfOutputs(account int64, problem string) (unit.Bytes, error) {
	const query = `SELECT coalesce(sum(f.deflated_size), 0)
		FROM submissions s JOIN output_files f ON f.submission = s.id
		WHERE s.account = ? AND s.contest = ? AND s.problem = ?`
	return one(d, itself[unit.Bytes], query, account, d.id, problem)
}

func (d *Contest) zipOf(outputs []record.Output) ([]byte, error) {
	var content bytes.Buffer
	zipped := zip.NewWriter(&content)
	for _, o := range outputs {
		deflated, err := one(d, itself[[]byte], "SELECT deflated FROM output_files WHERE digest = ?", o.Digest)
		if err != nil {
			return nil, err
		}
		entry, err := zipped.CreateRaw(headerOf(o))
		if err != nil {
			return nil, err
		}
		_, _ = entry.Write(deflated) // Writing to memory cannot fail.
	}
	err := zipped.Close()
	return content.Bytes(), err
}

func headerOf(o record.Output) *zip.FileHeader {
	const versionWithDeflate, nameIsUTF8 = 20, 0x800
	name := o.Name
	if o.IsCarriedOver {
		name = path.Join("carried-over", name)
	}
	return &zip.FileHeader{
		Name:               name,
		CreatorVersion:     versionWithDeflate,
		ReaderVersion:      versionWithDeflate,
		Flags:              nameIsUTF8,
		Method:             zip.Deflate,
		CRC32:              o.CRC32,
		CompressedSize64:   uint64(o.DeflatedSize),
		UncompressedSize64: uint64(o.Size),
	}
}
