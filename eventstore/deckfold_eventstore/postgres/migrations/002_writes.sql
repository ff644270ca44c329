-- One change: its name, and its row as a JSON array.
CREATE FUNCTION write_change(change text, r jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    header bigint;
BEGIN
    CASE change
    WHEN 'record' THEN
        INSERT INTO log (
            match_id, kind, step, body, salt, hash, ended,
            key, signature, command_key, seed, previous
        ) VALUES (
            r->>0, r->>1, (r->>2)::bigint, r->>3, r->>4, r->>5, (r->>6)::integer,
            r->>7, r->>8, r->>9, r->>10, r->>11
        );
    WHEN 'summary' THEN
        header := (
            SELECT position FROM log WHERE match_id = r->>0 AND step = 0 AND kind = 'header'
        );
        DELETE FROM listed WHERE position = header;
        DELETE FROM summaries WHERE position = header;
        INSERT INTO summaries VALUES (header, r->>0, r->>1, r->>2, (r->>3)::bigint, r->>4, r->>5, r->>6);
        INSERT INTO listed SELECT header, player, r->>1, r->>2 FROM (
            SELECT '' AS player UNION SELECT value->>'player' FROM json_array_elements((r->>6)::json)
        ) AS everyone;
    WHEN 'text' THEN
        INSERT INTO texts VALUES (r->>0, r->>1, r->>2) ON CONFLICT DO NOTHING;
    WHEN 'pulse' THEN
        INSERT INTO pulse VALUES (1, (r->>1)::bigint)
        ON CONFLICT ("only") DO UPDATE SET at = excluded.at;
    WHEN 'card_set' THEN
        INSERT INTO card_sets VALUES (r->>0, r->>1) ON CONFLICT DO NOTHING;
    WHEN 'player' THEN
        INSERT INTO players VALUES (r->>0, r->>1, r->>2, r->>3);
    WHEN 'token' THEN
        INSERT INTO tokens VALUES (r->>0, r->>1);
    WHEN 'revoke' THEN
        DELETE FROM tokens WHERE player_id = r->>0;
    WHEN 'look' THEN
        INSERT INTO look_log VALUES (
            coalesce((SELECT max(position) FROM look_log), 0) + 1,
            (r->>0)::bigint, r->>1, r->>2, r->>3, r->>4, r->>5, (r->>6)::bigint
        );
    WHEN 'key_line' THEN
        INSERT INTO key_lines VALUES (r->>0, r->>1)
        ON CONFLICT (name) DO UPDATE SET body = excluded.body;
    WHEN 'erase' THEN
        DELETE FROM texts WHERE hash = r->>0;
    WHEN 'clear_listed' THEN
        DELETE FROM listed;
    WHEN 'clear_summaries' THEN
        DELETE FROM summaries;
    END CASE;
END $$;

-- A group of calls, each all or nothing. It gives each call's refusal, or NULL. The whole
-- transaction is this one statement, so a writer that freezes cannot keep the lock.
CREATE FUNCTION write_group(calls json, sender text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
    changes json;
    refusals text[] := '{}';
    last_position bigint;
BEGIN
    LOCK append_lock IN EXCLUSIVE MODE;
    last_position := (SELECT max(position) FROM log);
    FOR changes IN SELECT json_array_elements(calls) LOOP
        BEGIN
            PERFORM write_change(value->>0, (value->1)::jsonb) FROM json_array_elements(changes);
            refusals := array_append(refusals, NULL);
        EXCEPTION WHEN
            raise_exception OR data_exception OR integrity_constraint_violation
            OR program_limit_exceeded OR statement_too_complex
        THEN
            refusals := array_append(refusals, SQLERRM);
        END;
    END LOOP;
    IF last_position IS DISTINCT FROM (SELECT max(position) FROM log) THEN
        PERFORM pg_notify('deckfold', sender);
    END IF;
    RETURN refusals;
END $$;
