-- Steps only add tables and columns, so that they take no time and a read-only file needs none.

-- The version of semdb's rules of cleaning and parsing that the document went through.
ALTER TABLE documents ADD COLUMN rules INTEGER NOT NULL DEFAULT 1;
