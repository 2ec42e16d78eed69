package db

import (
	"database/sql"
	"sync"
)

// preparedReader keeps its queries prepared, since SQLite takes longer to plan most of them than to run them.
type preparedReader struct {
	*sql.DB
	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

// maxPrepared bounds the memory for queries that filters put together.
const maxPrepared = 200

func (r *preparedReader) query(text string, args ...any) (*sql.Rows, error) {
	r.mu.Lock()
	statement, hasRoom := r.statements[text], len(r.statements) < maxPrepared
	r.mu.Unlock()
	if statement != nil {
		return statement.Query(args...)
	}
	if hasRoom {
		r.prepare(text)
	}
	return r.Query(text, args...)
}

// prepare leaves it to the query to report a fault.
func (r *preparedReader) prepare(text string) {
	statement, err := r.Prepare(text)
	if err != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.statements[text] != nil {
		_ = statement.Close() // Another goroutine was quicker.
		return
	}
	r.statements[text] = statement
}
