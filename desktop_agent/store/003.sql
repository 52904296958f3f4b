-- Batches and rows of earlier formats have none of what is added here.
ALTER TABLE batches ADD COLUMN started REAL;
-- Of the skill and of those it uses, at the batch's last run.
ALTER TABLE batches ADD COLUMN digest TEXT;
ALTER TABLE batches ADD COLUMN sheet TEXT;
-- JSON: the options that a resume needs again, and the names of the inputs given for all rows.
ALTER TABLE batches ADD COLUMN options TEXT;
ALTER TABLE batch_rows ADD COLUMN line INTEGER;
-- The run that claimed the row last, and whether it has yet to say how the row ended.
ALTER TABLE batch_rows ADD COLUMN run TEXT;
ALTER TABLE batch_rows ADD COLUMN claimed INTEGER NOT NULL DEFAULT 0;
-- The row was not in the file at the batch's last run.
ALTER TABLE batch_rows ADD COLUMN dropped INTEGER NOT NULL DEFAULT 0;
-- Where each file is a row: its path, and its size and time when it was last seen there.
ALTER TABLE batch_rows ADD COLUMN file TEXT;
ALTER TABLE batch_rows ADD COLUMN stamp TEXT;
-- The step at which the row failed.
ALTER TABLE batch_rows ADD COLUMN step INTEGER;
-- No reference to `runs`: a batch outlives the runs that are removed from the log.
CREATE TABLE batch_runs (
    batch INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    run TEXT NOT NULL,
    PRIMARY KEY (batch, run)
);
