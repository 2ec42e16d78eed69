-- +goose Up
-- A sitting is one run of a contestant's own clock: in a contest's window, or virtually after its end.
CREATE TABLE sittings (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    contest    INTEGER NOT NULL REFERENCES contests,
    account    INTEGER NOT NULL REFERENCES accounts,
    start      INTEGER NOT NULL,
    is_virtual INTEGER NOT NULL,
    given_up   INTEGER
) STRICT;

CREATE TABLE extra_time (
    contest INTEGER NOT NULL REFERENCES contests,
    account INTEGER NOT NULL REFERENCES accounts,
    minutes INTEGER NOT NULL,
    PRIMARY KEY (contest, account)
) STRICT, WITHOUT ROWID;

-- The virtual sitting that a submission was made in, or 0. Such a submission is practice too.
ALTER TABLE submissions ADD COLUMN sitting INTEGER NOT NULL DEFAULT 0;
