-- Where each file is a row: a hash of what the file held when it was last seen.
ALTER TABLE batch_rows ADD COLUMN content TEXT;
CREATE TABLE schedules (
    name TEXT PRIMARY KEY,
    job TEXT NOT NULL,     -- JSON: what runs, and when
    digest TEXT NOT NULL,  -- of the skill as it was approved
    handled REAL NOT NULL, -- no time up to this one is due any more
    paused TEXT,           -- the reason
    failures INTEGER NOT NULL DEFAULT 0,  -- runs in a row that got nothing done
    last TEXT              -- JSON: how the last run went
);
-- Reports that have yet to arrive.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL,  -- the name of the secret that holds it
    written REAL NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    failed INTEGER NOT NULL
);
