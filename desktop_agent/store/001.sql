CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    started REAL NOT NULL,
    command TEXT NOT NULL,
    title TEXT NOT NULL,
    status TEXT,  -- none while it runs, or if it was killed
    result TEXT   -- JSON
);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    line TEXT NOT NULL,
    status TEXT,
    seconds REAL,
    approved_by TEXT,
    window TEXT,
    error TEXT
);
CREATE INDEX steps_of_run ON steps (run);
CREATE TABLE pictures (
    step INTEGER PRIMARY KEY REFERENCES steps ON DELETE CASCADE,
    bytes INTEGER NOT NULL,
    before BLOB,
    after BLOB
);
CREATE TABLE skill_versions (
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    saved REAL NOT NULL,
    note TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (name, version)
);
CREATE TABLE trust (
    path TEXT PRIMARY KEY,
    digest TEXT NOT NULL
);
CREATE TABLE secrets (  -- the values are in the keyring
    name TEXT PRIMARY KEY,
    app TEXT,
    site TEXT
);
CREATE TABLE batches (
    id INTEGER PRIMARY KEY,
    skill TEXT NOT NULL,
    file TEXT NOT NULL,
    key_column TEXT,
    finished INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE batch_rows (
    id INTEGER PRIMARY KEY,
    batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    cells TEXT NOT NULL,    -- JSON: a hash of each cell, by column
    status TEXT NOT NULL,
    acted INTEGER NOT NULL,
    outputs TEXT NOT NULL,  -- JSON
    error TEXT
);
CREATE INDEX rows_of_batch ON batch_rows (batch);
