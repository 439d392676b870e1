-- Times are Unix milliseconds. A "folded" column is its name without letter
-- case, which keeps names unique.

CREATE TABLE tournaments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL,
    folded     TEXT NOT NULL UNIQUE,
    game       TEXT NOT NULL,
    format     TEXT NOT NULL,
    created    INTEGER NOT NULL,
    updated    INTEGER NOT NULL,
    played     INTEGER NOT NULL,
    planned    INTEGER NOT NULL,
    finished   INTEGER NOT NULL,
    standings  TEXT NOT NULL,    -- JSON
    definition TEXT NOT NULL,    -- JSON: all that the pairings follow from
    claim      INTEGER NOT NULL  -- rises at each resume; only its holder may add matches
) STRICT;

CREATE TABLE matches (
    id         INTEGER PRIMARY KEY,
    game       TEXT NOT NULL,
    source     TEXT NOT NULL,
    rated      INTEGER NOT NULL,
    ended      INTEGER NOT NULL,
    seed       INTEGER NOT NULL, -- the 64 bits, read as signed
    turns      INTEGER NOT NULL,
    tournament INTEGER REFERENCES tournaments,
    number     INTEGER,          -- within the tournament, from 0
    UNIQUE (tournament, number)
) STRICT;

CREATE INDEX matches_by_source ON matches (source);
CREATE INDEX matches_by_tournament ON matches (tournament); -- in the order of saving

CREATE TABLE seats (
    match    INTEGER NOT NULL REFERENCES matches,
    seat     INTEGER NOT NULL,
    name     TEXT NOT NULL,
    kind     TEXT NOT NULL,
    identity TEXT NOT NULL,      -- 'person:ID', 'group:ID', or '' for whoever goes by the name
    score    REAL,
    rank     INTEGER NOT NULL,
    status   TEXT NOT NULL,
    faults   INTEGER NOT NULL,
    reason   TEXT NOT NULL,
    peak     REAL NOT NULL,      -- 0 unless the tournament has a peak prize
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_identity ON seats (identity) WHERE identity <> '';

CREATE TABLE records (
    match INTEGER PRIMARY KEY REFERENCES matches,
    gzip  BLOB NOT NULL
) STRICT;

CREATE TABLE people (
    id      INTEGER PRIMARY KEY,
    key     TEXT NOT NULL UNIQUE,
    name    TEXT NOT NULL,
    folded  TEXT NOT NULL UNIQUE,
    created INTEGER NOT NULL
) STRICT;

CREATE TABLE course_groups (
    id            TEXT PRIMARY KEY,
    members       TEXT NOT NULL,
    password_hash BLOB NOT NULL,
    created       INTEGER NOT NULL
) STRICT;
