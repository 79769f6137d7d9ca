-- +goose Up
CREATE TABLE games (
    id      TEXT PRIMARY KEY,
    setup   TEXT NOT NULL,
    due     INTEGER,          -- when, by the clock table, it next needs the server; NULL for never
    updated INTEGER NOT NULL  -- seconds since 1970
) STRICT;

CREATE TABLE changes (
    game    TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number  INTEGER NOT NULL, -- from 0, without gaps
    entries TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT;

CREATE TABLE maps (
    id    TEXT PRIMARY KEY,
    board BLOB NOT NULL
) STRICT;

-- The milliseconds for which a server has run on this database.
CREATE TABLE clock (served INTEGER NOT NULL) STRICT;
INSERT INTO clock VALUES (0);
