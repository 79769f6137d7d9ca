-- +goose Up
-- The coach's reviews. Each can be made again from its record.
CREATE TABLE reviews (
    id      TEXT NOT NULL UNIQUE, -- the digest of the record
    game    TEXT REFERENCES games (id) ON DELETE CASCADE, -- NULL for an uploaded record
    version INTEGER NOT NULL,     -- of the coach
    review  BLOB NOT NULL
) STRICT;
CREATE INDEX reviews_by_game ON reviews (game);
