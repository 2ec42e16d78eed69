package queue

// A message holds little, so a large source waits in the data store for as long as its job is unfinished.

import (
	"context"
	"fmt"
	"io"
)

// maxInlineSource fits, encoded, into the smallest payload that a NATS cluster usually allows.
const maxInlineSource = 512 << 10

func sourceName(session string, judging int64) string {
	return fmt.Sprintf("source-%s-%d", session, judging)
}

// storeSource takes a large source out of its job.
func (b *Broker) storeSource(ctx context.Context, to *stores, job *Job) error {
	if len(job.Source) <= maxInlineSource {
		return nil
	}
	_, err := to.data.PutBytes(ctx, sourceName(job.Session, job.Judging), job.Source)
	b.noteWrite(ctx, err)
	b.storedSources.Store(job.Judging, true)
	job.Source = nil
	job.IsSourceStored = true
	return err
}

// DropSource frees what a judging has in the data store, once it is finished or discarded.
func (b *Broker) DropSource(judging int64) {
	_, isStored := b.storedSources.LoadAndDelete(judging)
	if present, err := b.ready(); isStored && err == nil {
		// If it stays, it only takes up room.
		_ = present.data.Delete(context.Background(), sourceName(b.session, judging))
	}
}

// Source returns a job's source.
func (c *Connection) Source(ctx context.Context, job Job) (source []byte, err error) {
	if !job.IsSourceStored {
		return job.Source, nil
	}
	err = c.download(ctx, sourceName(job.Session, job.Judging), func(r io.Reader) (err error) {
		source, err = io.ReadAll(r)
		return err
	})
	return source, err
}
