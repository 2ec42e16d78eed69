-- +goose Up
ALTER TABLE contests ADD COLUMN finalization TEXT;

-- The journals of the event feed. Each row has some changes to one layer, and is written only while that is read.
CREATE TABLE feed_changes (
    id      INTEGER PRIMARY KEY,
    contest INTEGER NOT NULL REFERENCES contests,
    layer   TEXT NOT NULL,
    changes TEXT NOT NULL
) STRICT;
CREATE INDEX feed_changes_of_layer ON feed_changes (contest, layer, id);
