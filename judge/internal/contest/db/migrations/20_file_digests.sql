-- +goose Up
-- A file that has only been renamed is known by its content.
ALTER TABLE contests ADD COLUMN file_digest TEXT NOT NULL DEFAULT '';
