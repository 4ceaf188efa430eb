-- +goose Up
CREATE TABLE books (
    id     TEXT PRIMARY KEY,
    file   TEXT NOT NULL, -- its name, for messages
    path   TEXT NOT NULL, -- where it is read again when it changes; '' if it was uploaded
    source BLOB NOT NULL  -- the last edition that had no faults
) STRICT;

CREATE TABLE pictures (
    book TEXT NOT NULL REFERENCES books ON DELETE CASCADE,
    path TEXT NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (book, path)
) STRICT;

-- A save outlives its book, which may be added again.
CREATE TABLE saves (
    id      TEXT PRIMARY KEY,
    owner   TEXT NOT NULL, -- 'host', or the hash of a guest's token
    version INTEGER NOT NULL,
    save    TEXT NOT NULL
) STRICT;
CREATE INDEX saves_by_owner ON saves (owner);

CREATE TABLE steps (
    save   TEXT NOT NULL REFERENCES saves ON DELETE CASCADE,
    no     INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    step   TEXT NOT NULL,
    state  TEXT NOT NULL,
    PRIMARY KEY (save, no)
) STRICT;

CREATE TABLE host_tokens (hash TEXT PRIMARY KEY) STRICT;
