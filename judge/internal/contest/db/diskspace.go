package db

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// probe is larger than a program with its copy in the queue. It is random, since a disk may compress.
var probe = sync.OnceValue(func() []byte {
	content := make([]byte, 1<<20)
	_, _ = rand.Read(content) // The system's randomness never fails.
	return content
})

// CheckSpace returns why the data folder cannot take another submission, or nil. It writes a file, since
// the free space that a disk reports knows nothing of quotas, or of a disk that has become read-only.
func (d *DB) CheckSpace() error {
	d.probing.Lock()
	defer d.probing.Unlock()
	file, err := os.CreateTemp(filepath.Dir(d.path), ".probe-")
	if err != nil {
		return err
	}
	removeErr := os.Remove(file.Name())
	_, err = file.Write(probe())
	return errors.Join(err, removeErr, file.Close())
}
