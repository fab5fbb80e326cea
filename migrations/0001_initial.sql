-- What was read. Everything below the parses can be derived from them again.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
) WITHOUT ROWID;

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    collection TEXT NOT NULL,
    name TEXT NOT NULL,
    location TEXT NOT NULL,  -- a hash of where it last lay
    digest TEXT NOT NULL,    -- of its bytes; starts with ? until all of it is counted
    UNIQUE (collection, name)
);

-- A file's row of the user's metadata table, kept for when the file is read again.
CREATE TABLE file_metadata (
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    field TEXT NOT NULL,
    value NOT NULL,
    PRIMARY KEY (file_id, field, value)
) WITHOUT ROWID;

-- A document is stored first and counted later. While a new version is on its way,
-- the counted one still answers.
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file_id INTEGER NOT NULL REFERENCES files,
    collection TEXT NOT NULL,
    name TEXT NOT NULL,
    counted INTEGER NOT NULL DEFAULT 0,
    digest TEXT NOT NULL,  -- of its cleaned text
    missing_passages INTEGER NOT NULL,
    sentences INTEGER NOT NULL DEFAULT 0,
    tokens INTEGER NOT NULL DEFAULT 0,
    UNIQUE (collection, name, counted)
);
CREATE INDEX documents_by_file ON documents (file_id);
CREATE INDEX documents_waiting ON documents (id) WHERE NOT counted;

CREATE TABLE metadata (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    field TEXT NOT NULL,
    value NOT NULL,
    PRIMARY KEY (document_id, field, value)
) WITHOUT ROWID;

-- Every token in the store has a position. A passage holds those from `start` on.
CREATE TABLE passages (
    start INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    parse BLOB NOT NULL,  -- packed columns: form, label, distance to head, flags
    UNIQUE (document_id, number)
);

CREATE TABLE labels (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY,
    upos TEXT NOT NULL,
    xpos TEXT NOT NULL,
    feats TEXT NOT NULL,
    UNIQUE (upos, xpos, feats)
);

CREATE TABLE forms (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL,
    lemma TEXT NOT NULL,
    analysis_id INTEGER NOT NULL REFERENCES analyses,
    particle TEXT NOT NULL,
    surface TEXT,
    word_id INTEGER,  -- the lexeme that it counts as, if any
    frequency INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX forms_by_text ON forms (text);
CREATE INDEX forms_by_word ON forms (word_id) WHERE word_id IS NOT NULL;

-- Counts, which always match the counted documents.

CREATE TABLE lexemes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    lemma TEXT NOT NULL,
    pos TEXT NOT NULL,
    folded TEXT NOT NULL,  -- the lemma without case
    frequency INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX lexemes_by_folded ON lexemes (folded);
CREATE UNIQUE INDEX lexemes_by_lemma ON lexemes (lemma, pos);

CREATE TABLE relations (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE triple_counts (
    head_id INTEGER NOT NULL,
    relation_id INTEGER NOT NULL,
    dependent_id INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (head_id, relation_id, dependent_id)
) WITHOUT ROWID;
CREATE INDEX triple_counts_by_dependent ON triple_counts (dependent_id, relation_id, head_id, count);

-- The way from a word or triple to its tokens. A segment covers documents counted together.
CREATE TABLE segments (
    id INTEGER PRIMARY KEY,
    start INTEGER NOT NULL,
    stop INTEGER NOT NULL
);

CREATE TABLE evidence (
    segment_id INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
    first_word_id INTEGER NOT NULL,
    uses BLOB NOT NULL,  -- packed columns: word, position, slot, filler, clarity
    UNIQUE (segment_id, first_word_id)
);

-- What gives a subcorpus its own frequencies.
CREATE TABLE document_words (
    segment_id INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
    first_document_id INTEGER NOT NULL,
    last_document_id INTEGER NOT NULL,
    counts BLOB NOT NULL  -- packed columns: document, word, count
);

-- What a build derives. Each row of `spaces` records the state of the corpus that it came from.

CREATE TABLE spaces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,  -- JSON
    dimensions INTEGER NOT NULL,
    min_count INTEGER NOT NULL,
    size INTEGER NOT NULL,
    changed_tokens INTEGER NOT NULL,
    removals INTEGER NOT NULL,
    words BLOB NOT NULL  -- packed columns: word, part of speech, frequency; most frequent first
);

CREATE TABLE vectors (
    space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    word_id INTEGER NOT NULL,
    vector BLOB NOT NULL,  -- little-endian floats
    columns BLOB,          -- where they belong, if zeros are left out
    UNIQUE (space_id, word_id)
);

CREATE TABLE nearest (
    space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    word_id INTEGER NOT NULL,
    word_ids TEXT NOT NULL,  -- JSON, nearest first
    scores TEXT NOT NULL,    -- JSON, in ten-thousandths
    UNIQUE (space_id, word_id)
);

CREATE TABLE slot_fillers (
    word_id INTEGER PRIMARY KEY,
    fillers BLOB NOT NULL  -- packed columns: context, count
);

CREATE TABLE models (
    name TEXT PRIMARY KEY,
    parameters TEXT NOT NULL  -- JSON
) WITHOUT ROWID;

-- What the user has added.

CREATE TABLE corrections (
    lemma TEXT NOT NULL,  -- without case
    pos TEXT NOT NULL,    -- empty for any
    corrected TEXT NOT NULL,
    PRIMARY KEY (lemma, pos)
) WITHOUT ROWID;

-- `other` is a `relation` of `word` in one of its senses, such as a synonym or hypernym.
CREATE TABLE lexicon (
    word TEXT NOT NULL,
    pos TEXT NOT NULL,  -- empty for any
    sense INTEGER NOT NULL,
    relation TEXT NOT NULL,
    other TEXT NOT NULL,
    other_sense INTEGER NOT NULL,
    PRIMARY KEY (word, pos, sense, relation, other)
) WITHOUT ROWID;

-- A word's region of meaning, in the space that it was trained in.
CREATE TABLE regions (
    id INTEGER PRIMARY KEY,
    space_id INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE,
    word_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    tokens TEXT NOT NULL,      -- how token vectors are made
    included TEXT NOT NULL,    -- JSON: other words whose uses widen it
    uses INTEGER NOT NULL,
    changed_tokens INTEGER NOT NULL,
    UNIQUE (space_id, word_id, kind, tokens)
);

CREATE TABLE region_arrays (
    region_id INTEGER NOT NULL REFERENCES regions ON DELETE CASCADE,
    name TEXT NOT NULL,   -- weights, exemplars and so on
    type TEXT NOT NULL,   -- f4, f8 or i4, little-endian
    shape TEXT NOT NULL,  -- JSON
    data BLOB NOT NULL,
    UNIQUE (region_id, name)
);

-- Views for people.

CREATE VIEW corpus AS
SELECT count(*) AS documents, sum(sentences) AS sentences, sum(tokens) AS tokens
FROM documents WHERE counted;

CREATE VIEW words AS
SELECT lemma AS word, pos, frequency FROM lexemes WHERE frequency > 0;

CREATE VIEW triples AS
SELECT h.lemma AS head, h.pos AS head_pos, r.name AS relation,
       d.lemma AS dependent, d.pos AS dependent_pos, t.count
FROM triple_counts t
JOIN lexemes h ON h.id = t.head_id
JOIN relations r ON r.id = t.relation_id
JOIN lexemes d ON d.id = t.dependent_id;

CREATE VIEW neighbors AS
SELECT s.name AS space, w.lemma AS word, w.pos, n.key + 1 AS rank,
       o.lemma AS neighbor, o.pos AS neighbor_pos,
       json_extract(scores, '$[' || n.key || ']') / 10000.0 AS score
FROM spaces s
CROSS JOIN lexemes w
CROSS JOIN nearest ON nearest.space_id = s.id AND nearest.word_id = w.id
CROSS JOIN json_each(nearest.word_ids) n
CROSS JOIN lexemes o ON o.id = n.value;

CREATE VIEW preferences AS
SELECT head AS word, head_pos AS pos, relation, 'dependents' AS direction,
       dependent AS filler, dependent_pos AS filler_pos, count,
       1.0 * count / sum(count) OVER (PARTITION BY head, head_pos, relation) AS probability
FROM triples
UNION ALL
SELECT dependent, dependent_pos, relation, 'heads', head, head_pos, count,
       1.0 * count / sum(count) OVER (PARTITION BY dependent, dependent_pos, relation)
FROM triples;
