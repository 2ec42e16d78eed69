-- +goose Up
-- The number that an archive has given to each problem, as JSON. It stays when the problem leaves.
ALTER TABLE contests ADD COLUMN problem_numbers TEXT;
