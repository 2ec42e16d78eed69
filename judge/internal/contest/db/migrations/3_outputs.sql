-- +goose Up
-- A submission that is outputs has no source. Each of its files is stored once, however many submissions have it.
CREATE TABLE output_files (
    digest        TEXT PRIMARY KEY,
    submission    INTEGER NOT NULL REFERENCES submissions, -- the first that had it
    size          INTEGER NOT NULL,
    crc32         INTEGER NOT NULL,
    deflated_size INTEGER NOT NULL,
    deflated      BLOB NOT NULL
) STRICT;
CREATE INDEX output_files_of_submission ON output_files (submission);

CREATE TABLE outputs (
    id           INTEGER PRIMARY KEY, -- in the order of the cases
    submission   INTEGER NOT NULL REFERENCES submissions,
    name         TEXT NOT NULL,
    carried_over INTEGER NOT NULL,
    digest       TEXT NOT NULL REFERENCES output_files
) STRICT;
CREATE INDEX outputs_of_submission ON outputs (submission);
