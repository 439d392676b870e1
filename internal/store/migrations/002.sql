-- Equal in matches that were played alike, and NULL in those stored before this.
ALTER TABLE matches ADD COLUMN fingerprint INTEGER;

-- The turn, from 1, in which the seat was put out. It is 0 in older matches, so that
-- their forfeits stay level with each other and their tournaments pair as they did.
ALTER TABLE seats ADD COLUMN out_turn INTEGER NOT NULL DEFAULT 0;

ALTER TABLE tournaments ADD COLUMN rated INTEGER NOT NULL DEFAULT 1;

-- Nearly every seat has an identity now, and nothing looks one up.
DROP INDEX seats_by_identity;

-- A strategy that went by its own name is the same player as before.
UPDATE seats SET identity = 'strategy:' || kind
WHERE identity = '' AND name = kind
    AND kind NOT IN ('builtin', 'human', 'ssh', 'exec', 'tcp', 'remote', 'contest', 'kaggle', 'cholerama', 'xmlrpc', 'gnd');
