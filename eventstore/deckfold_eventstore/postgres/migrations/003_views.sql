-- PostgreSQL reads no field of a document that holds \u0000, so that becomes U+FFFD.
CREATE FUNCTION as_json(body text) RETURNS json LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN (
    CASE WHEN strpos(body, '\u0000') = 0 THEN body
    ELSE regexp_replace(body, '(?<!\\)((?:\\\\)*)\\u0000', '\1\\ufffd', 'g') END
)::json;

-- Enough of SQLite's functions for one query to run on both. A path is like $.deck.cards[0].
CREATE FUNCTION json_extract(body text, path text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN as_json(body) #>> (string_to_array(translate(path, '[]', '.'), '.'))[2:];

CREATE FUNCTION json_each(body text, path text) RETURNS TABLE (key bigint, value text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE BEGIN ATOMIC
    SELECT n - 1, element
    FROM json_array_elements_text(json_extract(body, path)::json) WITH ORDINALITY AS e (element, n);
END;

CREATE FUNCTION instr(whole text, part text) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN strpos(whole, part);

CREATE VIEW matches AS
SELECT
    s.match_id,
    s.game,
    s.status,
    (SELECT max(step) FROM log WHERE log.match_id = s.match_id) AS steps,
    s.created_at,
    nullif(s.reason, '') AS reason,
    (
        SELECT CASE count(*) WHEN 1 THEN min(json_extract(value, '$.seat')::bigint) END
        FROM json_each(s.seats, '$') WHERE json_extract(value, '$.result') = 'win'
    ) AS winner,
    json_extract(header.body, '$.deal') AS deal,
    json_extract(header.body, '$.rules_version')::bigint AS rules_version,
    json_extract(header.body, '$.options') AS options
FROM summaries AS s JOIN log AS header ON header.position = s.position;

CREATE VIEW commands AS
SELECT
    match_id,
    step,
    json_extract(log.body, '$.seat')::bigint AS seat,
    json_extract(log.body, '$.command.type') AS type,
    kind = 'step' AS accepted,
    CASE kind WHEN 'refusal' THEN json_extract(log.body, '$.code') END AS refusal,
    json_extract(log.body, '$.at')::bigint AS at,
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
    json_extract(event.value, '$.type') COLLATE "C" AS type,
    event.value COLLATE "C" AS body
FROM log, json_each(log.body, '$.events') AS event WHERE log.kind = 'step';

CREATE VIEW seats AS
SELECT
    s.match_id,
    json_extract(taken.value, '$.seat')::bigint AS seat,
    json_extract(taken.value, '$.player') COLLATE "C" AS player_id,
    (SELECT text FROM texts WHERE hash = json_extract(taken.value, '$.name_hash')) AS name,
    nullif(json_extract(taken.value, '$.bot'), '') COLLATE "C" AS bot,
    nullif(json_extract(taken.value, '$.result'), '') COLLATE "C" AS result
FROM summaries AS s, json_each(s.seats, '$') AS taken;

CREATE VIEW accounts AS
SELECT
    player_id,
    role,
    (SELECT text FROM texts WHERE hash = name_hash) AS name,
    NOT EXISTS (SELECT FROM tokens WHERE tokens.player_id = players.player_id) AS revoked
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
    json_extract(wait.value, '$.seat')::bigint AS seat,
    json_extract(wait.value, '$.since')::bigint AS since,
    nullif(json_extract(wait.value, '$.deadline')::bigint, 0) AS deadline
FROM log, json_each(log.body, '$.waiting') AS wait WHERE log.kind = 'step';
