-- +goose Up
-- Accounts belong to the site, and all else to one of its contests. Numbers stay unique over the whole site.
CREATE TABLE contests (
    id              INTEGER PRIMARY KEY,
    name            TEXT UNIQUE, -- its id in addresses; NULL in data from before sites, until that is served
    file            TEXT NOT NULL DEFAULT '', -- that it was last served with
    clock           TEXT,
    changes         TEXT,
    logged_problems TEXT
) STRICT;

INSERT INTO contests (id, file, clock, changes, logged_problems)
SELECT 1,
    coalesce((SELECT value FROM settings WHERE name = 'file'), ''),
    (SELECT value FROM settings WHERE name = 'clock'),
    (SELECT value FROM settings WHERE name = 'changes'),
    (SELECT value FROM settings WHERE name = 'logged problems')
WHERE EXISTS (SELECT 1 FROM settings WHERE name != 'secret')
    OR EXISTS (SELECT 1 FROM submissions)
    OR EXISTS (SELECT 1 FROM clarifications);
DELETE FROM settings WHERE name IN ('file', 'clock', 'changes', 'logged problems');

-- SQLite cannot add a column that has both a default and a reference.
ALTER TABLE submissions ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rejudges ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE clarifications ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE notices ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
ALTER TABLE trials ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
-- An action on the site, such as one on an account, has 0.
ALTER TABLE actions ADD COLUMN contest INTEGER NOT NULL DEFAULT 1;
UPDATE actions SET contest = 0 WHERE kind LIKE 'account.%';

CREATE INDEX submissions_of_contest ON submissions (contest, id);
DROP INDEX submissions_of_account;
CREATE INDEX submissions_of_account ON submissions (account, contest, id);
CREATE INDEX clarifications_of_contest ON clarifications (contest);
DROP INDEX notices_for_asker;
CREATE INDEX notices_for_asker ON notices (contest, asker);

CREATE TABLE shown_statements (
    contest INTEGER NOT NULL REFERENCES contests,
    problem TEXT NOT NULL,
    digest  TEXT NOT NULL,
    PRIMARY KEY (contest, problem)
) STRICT;
INSERT INTO shown_statements SELECT 1, problem, digest FROM statements;
DROP TABLE statements;
