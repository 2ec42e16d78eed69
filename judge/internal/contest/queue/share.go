package queue

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/nats-io/nats.go/jetstream"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

// share is a problem that remote workers can fetch.
type share struct {
	problem *problem.Problem
	name    blob.Digest
}

// Share puts a problem where remote workers can fetch it: each file under its digest, and then its description.
func (b *Broker) Share(ctx context.Context, p *problem.Problem) error {
	_, shared := b.SharedAs(p)
	if shared {
		return nil
	}
	present, err := b.ready()
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	files, err := encodeProblem(&encoded, p)
	if err != nil {
		return err
	}
	description := blob.Of(encoded.Bytes())
	for _, content := range append(files, description) {
		// Of two uploads at once, the later would remove the earlier under a worker's hands.
		_, err, _ := b.uploads.Do(content.Digest().String(), func() (any, error) {
			return nil, b.put(ctx, present, content)
		})
		if err != nil {
			// Only if not even a byte can be stored is the queue at fault, and not this file.
			_, probeErr := present.data.PutString(ctx, "probe", "x")
			b.noteWrite(ctx, probeErr)
			return err
		}
	}
	b.shared.Store(p.ID, share{problem: p, name: description.Digest()})
	return nil
}

func (b *Broker) put(ctx context.Context, to *stores, content *blob.Blob) error {
	name := content.Digest().String()
	if b.isWhole(ctx, to, name) {
		return nil
	}
	r, err := content.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	if _, err = to.data.Put(ctx, jetstream.ObjectMeta{Name: name}, r); err != nil {
		b.doubted.Store(name, true)
	}
	return err
}

// isWhole reads a file back if it is in doubt. An upload that met an election can leave its name without its content.
func (b *Broker) isWhole(ctx context.Context, in *stores, name string) bool {
	if _, isDoubted := b.doubted.LoadAndDelete(name); !isDoubted {
		_, err := in.data.GetInfo(ctx, name)
		return err == nil
	}
	err := b.download(ctx, name, func(r io.Reader) error {
		_, err := io.Copy(io.Discard, r)
		return err
	})
	return err == nil
}

// Doubt takes a problem for not shared, since a worker could not fetch a file.
func (b *Broker) Doubt(problemID, file string) {
	b.doubted.Store(file, true)
	b.shared.Delete(problemID)
}

// SharedAs returns the name under which workers can fetch a problem. Any counts as shared if no worker can join.
func (b *Broker) SharedAs(p *problem.Problem) (name blob.Digest, shared bool) {
	found, _ := b.shared.Load(p.ID)
	latest, _ := found.(share)
	return latest.name, latest.problem == p || !b.options.TakesRemoteWorkers()
}

// Cache keeps a worker's copies of a problem's files.
type Cache interface {
	File(blob.Digest) (*blob.Blob, bool)
	AddFile(io.Reader) (*blob.Blob, error)
}

// Problem returns a job's problem as the server shared it, and fetches only the files that the cache lacks.
func (c *Connection) Problem(ctx context.Context, job Job, cache Cache) (*problem.Problem, error) {
	open := func(digest blob.Digest) (content *blob.Blob, err error) {
		content, cached := cache.File(digest)
		if cached {
			return content, nil
		}
		err = c.download(ctx, digest.String(), func(r io.Reader) (err error) {
			content, err = cache.AddFile(r)
			return err
		})
		if err == nil && content.Digest() != digest {
			err = fmt.Errorf("the file %s changed while the server shared it", digest)
		}
		return content, err
	}
	description, err := open(job.SharedAs)
	if err != nil {
		return nil, err
	}
	r, err := description.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return decodeProblem(r, open)
}
