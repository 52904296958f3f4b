CREATE TABLE standing (
    digest TEXT PRIMARY KEY,  -- of a skill and of those it uses
    clean INTEGER NOT NULL,   -- replays that worked
    failing INTEGER NOT NULL, -- failures since the last of them
    learned INTEGER NOT NULL, -- the agent wrote it, and the user has not edited it
    controls TEXT NOT NULL    -- JSON: a checksum of each control that its last good run saw
);
CREATE TABLE skill_cards (  -- a cache of what search needs from each skill file
    path TEXT PRIMARY KEY,
    stamp TEXT NOT NULL,
    card TEXT,  -- JSON; none for a broken file
    vectors BLOB
);
CREATE TABLE memories (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    app TEXT NOT NULL,  -- empty for all applications
    text TEXT NOT NULL,
    importance REAL NOT NULL,
    updated REAL NOT NULL
);
