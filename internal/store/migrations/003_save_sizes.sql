-- +goose Up
-- The bytes in a save's steps, by which guests are kept from filling the disk.
ALTER TABLE saves ADD COLUMN size INTEGER NOT NULL DEFAULT 0;
UPDATE saves SET size = (SELECT coalesce(sum(length(step) + length(state)), 0) FROM steps WHERE save = saves.id);

DROP INDEX saves_by_owner;
CREATE INDEX saves_by_owner ON saves (owner, size);
