-- The screens of the runs that a skill was written from. Its next version is tried on them.
CREATE TABLE skill_runs (
    id INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    skill TEXT NOT NULL,
    inputs TEXT NOT NULL,  -- JSON
    record BLOB NOT NULL   -- compressed JSON, as learning/experience.py writes it
);
