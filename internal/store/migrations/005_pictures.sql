-- +goose Up
-- The files of a table's pictures. Their names are in the table's state.
CREATE TABLE table_pictures (
    "table" TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    id      TEXT NOT NULL,
    data    BLOB NOT NULL,
    PRIMARY KEY ("table", id)
) STRICT;
