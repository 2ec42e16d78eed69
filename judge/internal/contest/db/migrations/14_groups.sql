-- +goose Up
ALTER TABLE accounts ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN organisation TEXT NOT NULL DEFAULT '';
ALTER TABLE accounts ADD COLUMN unofficial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN created INTEGER NOT NULL DEFAULT 0; -- 0 if it is older than this column
ALTER TABLE accounts ADD COLUMN registered INTEGER NOT NULL DEFAULT 0; -- made by its owner

-- What an account had until a change. Past contests go by these.
CREATE TABLE former_affiliations (
    id           INTEGER PRIMARY KEY,
    account      INTEGER NOT NULL REFERENCES accounts,
    until        INTEGER NOT NULL,
    group_name   TEXT NOT NULL,
    organisation TEXT NOT NULL,
    unofficial   INTEGER NOT NULL
) STRICT;
CREATE INDEX former_affiliations_of_account ON former_affiliations (account, until);

-- Those who have registered for a contest take part in it, whatever their group is.
CREATE TABLE registrations (
    contest INTEGER NOT NULL REFERENCES contests,
    account INTEGER NOT NULL REFERENCES accounts,
    at      INTEGER NOT NULL,
    PRIMARY KEY (contest, account)
) STRICT;
