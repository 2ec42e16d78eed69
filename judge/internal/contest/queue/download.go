package queue

import (
	"context"
	"fmt"
	"io"
	"time"
)

// UnfetchedError says that the queue has failed to deliver a file. That is no fault of the job's, or of the worker's.
type UnfetchedError struct {
	Name  string
	cause error
}

func (e *UnfetchedError) Error() string {
	return fmt.Sprintf("the queue did not deliver %s: %v", e.Name, e.cause)
}

// A download ends after so long without progress, as when its node has gone, and after so long in all.
const (
	maxSilence  = ackWait
	maxDownload = time.Hour
)

// download reads what the server has shared under a name. Unless read itself fails, an error is an UnfetchedError.
func (c client) download(ctx context.Context, name string, read func(io.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, maxDownload)
	defer cancel()
	// The library's reader can be neither cancelled nor closed while it waits, so it gets a goroutine to wait in.
	from, to := io.Pipe()
	defer from.Close()
	fail := func(cause error) { to.CloseWithError(&UnfetchedError{Name: name, cause: cause}) }
	silence := time.AfterFunc(maxSilence, func() { fail(context.DeadlineExceeded) })
	defer silence.Stop()
	defer context.AfterFunc(ctx, func() { fail(ctx.Err()) })()
	go func() {
		if err := c.copyObject(ctx, name, watchedWriter{to: to, silence: silence}); err != nil {
			fail(err)
		}
		to.Close()
	}()
	return read(from)
}

func (c client) copyObject(ctx context.Context, name string, to io.Writer) error {
	data, err := c.js.ObjectStore(ctx, dataBucket)
	if err != nil {
		return err
	}
	object, err := data.Get(ctx, name)
	if err != nil {
		return err
	}
	defer object.Close()
	_, err = io.Copy(to, object)
	return err
}

// watchedWriter lets a timer run only between writes.
type watchedWriter struct {
	to      io.Writer
	silence *time.Timer
}

func (w watchedWriter) Write(content []byte) (int, error) {
	w.silence.Stop()
	defer w.silence.Reset(maxSilence)
	return w.to.Write(content)
}
