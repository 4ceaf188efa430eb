-- +goose Up
CREATE TABLE tables (
    id     TEXT PRIMARY KEY,
    invite TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;

-- Apart from its table, which is written again at every step.
CREATE TABLE packs (
    "table" TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    pack    TEXT NOT NULL
) STRICT;

CREATE TABLE entries (
    "table" TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seq     INTEGER NOT NULL,
    seat    INTEGER NOT NULL,
    key     TEXT, -- the hash of the seat's idempotency key
    entry   TEXT NOT NULL,
    PRIMARY KEY ("table", seq)
) STRICT;
CREATE UNIQUE INDEX entries_by_key ON entries ("table", seat, key) WHERE key IS NOT NULL;

CREATE TABLE grants (
    hash    TEXT PRIMARY KEY,
    "table" TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    once    INTEGER NOT NULL
) STRICT;
CREATE INDEX grants_by_table ON grants ("table");
