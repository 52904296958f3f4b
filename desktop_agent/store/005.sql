-- One for each site, and for each version and language of an application.
CREATE TABLE maps (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    language TEXT NOT NULL,
    explored TEXT NOT NULL DEFAULT 'no',  -- no, partly or wholly
    UNIQUE (name, version, language)
);
CREATE TABLE map_screens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    map INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    way TEXT NOT NULL,       -- its steps, one on each line
    trail TEXT NOT NULL,     -- JSON
    structure TEXT NOT NULL,
    controls TEXT NOT NULL,  -- JSON
    misses INTEGER NOT NULL DEFAULT 0,  -- how often in a row its way did not fit
    vectors BLOB,            -- for search; made again if the embedding models change
    UNIQUE (map, way)
);
-- The ways that exploring is finished with, so that it can go on where it stopped.
CREATE TABLE map_tries (
    map INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    way TEXT NOT NULL,
    UNIQUE (map, way)
);
