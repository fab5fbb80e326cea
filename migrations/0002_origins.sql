-- Steps only add tables and columns, so that they take no time and a read-only file needs none.

-- The version of semdb's rules of cleaning and parsing that the document went through.
ALTER TABLE documents ADD COLUMN rules INTEGER NOT NULL DEFAULT 1;

-- Its place among the documents of its file, by which a file is seen to have lost its end.
ALTER TABLE documents ADD COLUMN ordinal INTEGER NOT NULL DEFAULT 0;

-- In each of these, NULL means that it is not known.
ALTER TABLE files ADD COLUMN path TEXT;     -- from the store's folder; empty if the text had no file
ALTER TABLE files ADD COLUMN size INTEGER;  -- in bytes
ALTER TABLE files ADD COLUMN starts BLOB;   -- checksums of ever longer starts of it
ALTER TABLE files ADD COLUMN options TEXT;  -- JSON: how the user had it read
ALTER TABLE files ADD COLUMN shard TEXT;    -- a hash of where the store lay that it was merged from
