// Package db is a site's only truth: one SQLite file, which other commands may use while it is served.
package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"sync"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

//go:embed migrations/*.sql
var migrations embed.FS

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = sql.ErrNoRows

// DB is safe for concurrent use.
type DB struct {
	// Writers queue for one connection, which is fairer than SQLite's own retries.
	reader, writer *sql.DB
	prepared       *preparedReader
	path           string
	probing        sync.Mutex
}

func connect(path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file := url.URL{Scheme: "file", Path: path}
	address := file.String() + "?_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)"
	d := &DB{path: path}
	// These only check the driver's name.
	d.writer, _ = sql.Open("sqlite", address+"&_txlock=immediate")
	d.reader, _ = sql.Open("sqlite", address+"&_pragma=query_only(1)")
	const readers = 8
	d.writer.SetMaxOpenConns(1)
	d.reader.SetMaxOpenConns(readers)
	d.reader.SetMaxIdleConns(readers)
	d.prepared = &preparedReader{DB: d.reader, statements: map[string]*sql.Stmt{}}
	return d, nil
}

// isDamage reports whether an error says that the file is no whole database.
func isDamage(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	primaryCode := failure.Code() & 0xff
	return primaryCode == sqlite3.SQLITE_CORRUPT || primaryCode == sqlite3.SQLITE_NOTADB
}

func (d *DB) migrate(ctx context.Context) error {
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, d.writer, files)
	if err != nil {
		return err
	}
	present, newest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case present > newest:
		return fmt.Errorf("its format %d is newer than this judge, which reads format %d; update the judge",
			present, newest)
	}
	_, err = d.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL")
	if err != nil || present == newest {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// Close ends every connection.
func (d *DB) Close() error { return errors.Join(d.reader.Close(), d.writer.Close()) }
