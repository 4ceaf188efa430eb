-- +goose Up
-- A table's one pack becomes the only pack of its stack. A row that is damaged stays as it is.
UPDATE packs
SET pack = iif(pack ->> 'text' != '', json_object('packs', json_array(json(pack))), '{}')
WHERE json_valid(pack);
