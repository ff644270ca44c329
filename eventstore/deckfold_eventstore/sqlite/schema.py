"""Tables, guards and views. A released migration is never renamed or edited: add another."""

from ..writer import CONFLICT

APPLICATION_ID = int.from_bytes(b"DkFd", "big")
MIGRATION_SET = "deckfold"

# REPLACE deletes a row without firing delete triggers, so the insert guards refuse every key that
# is taken. They also hold the chain together, which lets a whole group go in as one statement.
_LOG = f"""
PRAGMA application_id = {APPLICATION_ID};

CREATE TABLE log (
    position INTEGER PRIMARY KEY,
    match_id TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind = 'step' OR kind = 'refusal' OR kind = 'header'),
    step INTEGER NOT NULL,
    command_key TEXT NOT NULL,
    ended INTEGER NOT NULL,
    previous TEXT NOT NULL,
    hash TEXT NOT NULL,
    salt TEXT NOT NULL,
    key TEXT NOT NULL,
    signature TEXT NOT NULL,
    seed TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX log_by_step ON log (match_id, step);
CREATE INDEX log_by_command ON log (match_id, command_key);

CREATE TRIGGER log_insert BEFORE INSERT ON log BEGIN
    SELECT CASE
        WHEN EXISTS (SELECT 1 FROM log WHERE position = NEW.position)
        THEN RAISE(ABORT, 'the log is append-only')
        WHEN NOT coalesce(
            (
                SELECT NEW.kind != 'header' AND NEW.previous = hash
                    AND NEW.step = step + (NEW.kind != 'refusal')
                FROM log WHERE match_id = NEW.match_id AND kind != 'refusal'
                ORDER BY step DESC LIMIT 1
            ),
            NEW.kind = 'header' AND NEW.previous = '' AND NEW.step = 0
        )
        THEN RAISE(ABORT, '{CONFLICT}The record does not follow the head of its match.')
        WHEN NEW.command_key != '' AND EXISTS (
            SELECT 1 FROM log WHERE match_id = NEW.match_id AND command_key = NEW.command_key
        )
        THEN RAISE(ABORT, '{CONFLICT}The command already has an answer in this match.')
        WHEN NOT json_valid(NEW.body)
        THEN RAISE(ABORT, 'a body must be JSON')
    END;
END;
CREATE TRIGGER log_update BEFORE UPDATE ON log BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;
CREATE TRIGGER log_delete BEFORE DELETE ON log BEGIN
    SELECT RAISE(ABORT, 'the log is append-only');
END;

CREATE TABLE card_sets (hash TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TRIGGER card_sets_insert BEFORE INSERT ON card_sets
WHEN EXISTS (SELECT 1 FROM card_sets WHERE hash = NEW.hash) BEGIN
    SELECT RAISE(IGNORE) FROM card_sets WHERE hash = NEW.hash AND body = NEW.body;
    SELECT RAISE(ABORT, 'card sets are append-only');
END;
CREATE TRIGGER card_sets_update BEFORE UPDATE ON card_sets BEGIN
    SELECT RAISE(ABORT, 'card sets are append-only');
END;
CREATE TRIGGER card_sets_delete BEFORE DELETE ON card_sets BEGIN
    SELECT RAISE(ABORT, 'card sets are append-only');
END;
"""

_PLAYERS = """
CREATE TABLE texts (hash TEXT PRIMARY KEY, salt TEXT NOT NULL, text TEXT NOT NULL) STRICT;
CREATE TABLE players (
    player_id TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    key TEXT NOT NULL,
    name_hash TEXT NOT NULL
) STRICT;
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players (player_id)
) STRICT;
CREATE INDEX tokens_by_player ON tokens (player_id);
"""

# `listed` holds each match once for everyone (player '') and once for each of its players, so that
# any mix of player, game and status is a range of an index, already in the order of the list.
_SUMMARIES = """
CREATE TABLE summaries (
    position INTEGER PRIMARY KEY,
    match_id TEXT NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    seed_hash TEXT NOT NULL,
    reason TEXT NOT NULL,
    seats TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX summaries_by_id ON summaries (match_id);
CREATE INDEX summaries_by_seed ON summaries (seed_hash);

CREATE TABLE listed (
    position INTEGER NOT NULL REFERENCES summaries (position) ON DELETE CASCADE,
    player TEXT NOT NULL,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (position, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX listed_by_status ON listed (player, status, position);
CREATE INDEX listed_by_game ON listed (player, game, status, position);

CREATE TRIGGER summaries_insert AFTER INSERT ON summaries BEGIN
    INSERT INTO listed
    SELECT NEW.position, player, NEW.game, NEW.status FROM (
        SELECT '' AS player UNION SELECT json_extract(value, '$.player') FROM json_each(NEW.seats)
    );
END;
"""

_VIEWS = """
CREATE VIEW matches AS
SELECT
    s.match_id,
    s.game,
    s.status,
    (SELECT max(step) FROM log WHERE log.match_id = s.match_id) AS steps,
    s.created_at,
    nullif(s.reason, '') AS reason,
    (
        SELECT CASE count(*) WHEN 1 THEN min(json_extract(value, '$.seat')) END
        FROM json_each(s.seats) WHERE json_extract(value, '$.result') = 'win'
    ) AS winner,
    json_extract(header.body, '$.deal') AS deal,
    json_extract(header.body, '$.rules_version') AS rules_version,
    json_extract(header.body, '$.options') AS options
FROM summaries AS s JOIN log AS header ON header.position = s.position;

CREATE VIEW commands AS
SELECT
    match_id,
    step,
    json_extract(log.body, '$.seat') AS seat,
    json_extract(log.body, '$.command.type') AS type,
    kind = 'step' AS accepted,
    CASE kind WHEN 'refusal' THEN json_extract(log.body, '$.code') END AS refusal,
    json_extract(log.body, '$.at') AS at,
    json_extract(log.body, '$.command') AS body,
    json_extract(log.body, '$.request.id') AS command_id,
    json_extract(log.body, '$.request.actor') AS player_id,
    CASE kind WHEN 'refusal' THEN json_extract(log.body, '$.message') END AS message
FROM log WHERE kind != 'header';

CREATE VIEW events AS
SELECT
    log.match_id,
    log.step,
    event.key AS n,
    json_extract(event.value, '$.type') AS type,
    event.value AS body
FROM log, json_each(log.body, '$.events') AS event WHERE log.kind = 'step';

CREATE VIEW seats AS
SELECT
    s.match_id,
    json_extract(taken.value, '$.seat') AS seat,
    json_extract(taken.value, '$.player') AS player_id,
    (SELECT text FROM texts WHERE hash = json_extract(taken.value, '$.name_hash')) AS name,
    nullif(json_extract(taken.value, '$.bot'), '') AS bot,
    nullif(json_extract(taken.value, '$.result'), '') AS result
FROM summaries AS s, json_each(s.seats) AS taken;
"""

_AUDIT = """
CREATE TABLE look_log (
    position INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    player TEXT NOT NULL,
    call TEXT NOT NULL,
    viewer TEXT NOT NULL,
    match_id TEXT NOT NULL,
    seed_hash TEXT NOT NULL,
    step INTEGER NOT NULL
) STRICT;
CREATE INDEX look_log_by_player ON look_log (player, seed_hash);
CREATE TRIGGER look_log_insert BEFORE INSERT ON look_log
WHEN EXISTS (SELECT 1 FROM look_log WHERE position = NEW.position) BEGIN
    SELECT RAISE(ABORT, 'looks are append-only');
END;
CREATE TRIGGER look_log_update BEFORE UPDATE ON look_log BEGIN
    SELECT RAISE(ABORT, 'looks are append-only');
END;
CREATE TRIGGER look_log_delete BEFORE DELETE ON look_log BEGIN
    SELECT RAISE(ABORT, 'looks are append-only');
END;

CREATE VIEW accounts AS
SELECT
    player_id,
    role,
    (SELECT text FROM texts WHERE hash = name_hash) AS name,
    player_id NOT IN (SELECT player_id FROM tokens) AS revoked
FROM players;

CREATE VIEW looks AS
SELECT
    position AS n,
    at,
    player AS player_id,
    call,
    nullif(match_id, '') AS match_id,
    CASE WHEN match_id != '' THEN step END AS step,
    viewer
FROM look_log;

CREATE VIEW waits AS
SELECT
    log.match_id,
    log.step,
    json_extract(wait.value, '$.seat') AS seat,
    json_extract(wait.value, '$.since') AS since,
    nullif(json_extract(wait.value, '$.deadline'), 0) AS deadline
FROM log, json_each(log.body, '$.waiting') AS wait WHERE log.kind = 'step';
"""

MIGRATIONS = {
    "001_log": _LOG,
    "002_players": _PLAYERS,
    "003_summaries": _SUMMARIES,
    "004_views": _VIEWS,
    "005_pulse": "CREATE TABLE pulse (only INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT;",
    "006_audit": _AUDIT,
    "007_key_lines": "CREATE TABLE key_lines (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;",
}
