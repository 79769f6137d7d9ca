-- +goose Up
-- What is asked of a map without reading its document.
CREATE TABLE map_uses (
    map     TEXT PRIMARY KEY REFERENCES maps (id) ON DELETE CASCADE,
    name    TEXT NOT NULL,
    picture TEXT,             -- the id of its picture, if it has one
    used    INTEGER NOT NULL  -- when it was last uploaded or chosen, in seconds since 1970
) STRICT;
CREATE INDEX map_uses_by_name ON map_uses (name);

INSERT INTO map_uses SELECT id, coalesce(CAST(board AS TEXT) ->> '$.map.name', ''), NULL, unixepoch() FROM maps;

CREATE TABLE pictures (
    id   TEXT PRIMARY KEY,
    data BLOB NOT NULL
) STRICT;
