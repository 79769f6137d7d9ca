-- +goose Up
-- One person's list of games. Its key is in their private link, and is not stored.
CREATE TABLE keyrings (
    id   TEXT PRIMARY KEY, -- the digest of the key
    used INTEGER NOT NULL  -- seconds since 1970
) STRICT, WITHOUT ROWID;

CREATE TABLE keyring_seats (
    keyring TEXT NOT NULL REFERENCES keyrings (id) ON DELETE CASCADE,
    game    TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    holder  TEXT NOT NULL, -- the digest of the seat's secret
    sealed  BLOB,          -- the secret, under the keyring's key; NULL once it is removed
    PRIMARY KEY (keyring, game, holder)
) STRICT, WITHOUT ROWID;
CREATE INDEX keyring_seats_by_game ON keyring_seats (game, holder);

-- Where a keyring's notices go.
CREATE TABLE contacts (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    keyring TEXT NOT NULL REFERENCES keyrings (id) ON DELETE CASCADE,
    service TEXT NOT NULL,   -- "mail", or the name of a push service
    address TEXT NOT NULL,   -- a digest, under the server's key
    sealed  BLOB NOT NULL,   -- the address itself, under the server's key
    state   TEXT NOT NULL CHECK (state IN ('unconfirmed', 'on', 'off')),
    added   INTEGER NOT NULL -- seconds since 1970
) STRICT;
CREATE INDEX contacts_by_keyring ON contacts (keyring);
CREATE INDEX contacts_by_address ON contacts (address);

-- Notices still to be sent. Their words are written when they are sent.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    contact  INTEGER NOT NULL REFERENCES contacts (id) ON DELETE CASCADE,
    service  TEXT NOT NULL,    -- as the contact has them
    address  TEXT NOT NULL,
    game     TEXT REFERENCES games (id) ON DELETE CASCADE,
    holder   TEXT,
    kind     TEXT NOT NULL,
    due      INTEGER NOT NULL, -- by the clock table
    attempts INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, holder, kind, address)
) STRICT;
CREATE INDEX outbox_by_due ON outbox (service, due);
CREATE INDEX outbox_by_contact ON outbox (contact);

-- Filled and emptied, to learn whether there is room to write.
CREATE TABLE ballast (filling BLOB NOT NULL) STRICT;
