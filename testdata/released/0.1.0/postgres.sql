


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;


CREATE FUNCTION public.count_agent() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE totals SET spawned = spawned + (TG_OP = 'INSERT')::INT, done = done + is_done(NEW) - is_done(OLD),
        failed = failed + (NEW.verdict = 'fail')::INT - COALESCE(OLD.verdict = 'fail', FALSE)::INT;
    RETURN NULL;
END $$;



CREATE FUNCTION public.count_spending() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    change INT := COALESCE(NEW.counted, FALSE)::INT - COALESCE(OLD.counted, FALSE)::INT;
    spent BIGINT := COALESCE(NEW.amount, OLD.amount);
BEGIN
    IF change <> 0 THEN
        INSERT INTO buckets VALUES (COALESCE(NEW.bucket, OLD.bucket), change * (spent >> 32), change * (spent & 4294967295))
        ON CONFLICT (bucket) DO UPDATE SET high = buckets.high + excluded.high, low = buckets.low + excluded.low;
    END IF;
    RETURN NULL;
END $$;



CREATE FUNCTION public.count_usage() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    UPDATE totals SET tokens = LEAST(tokens::NUMERIC + NEW.total - COALESCE(OLD.total, 0), 9223372036854775807),
        cost = LEAST(cost::NUMERIC + NEW.cost - COALESCE(OLD.cost, 0), 9223372036854775807),
        estimates = estimates + NEW.estimated::INT - COALESCE(OLD.estimated, FALSE)::INT;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;


CREATE TABLE public.agents (
    sid text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    host text NOT NULL COLLATE pg_catalog."C",
    parent_sid text NOT NULL COLLATE pg_catalog."C",
    parent_id text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    pid bigint NOT NULL,
    transcript text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    branch text NOT NULL COLLATE pg_catalog."C",
    workflow text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    unit text NOT NULL COLLATE pg_catalog."C",
    profile text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    job text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    own boolean NOT NULL,
    admitted boolean NOT NULL,
    delegating boolean NOT NULL,
    hold text NOT NULL COLLATE pg_catalog."C",
    held_by text NOT NULL COLLATE pg_catalog."C",
    in_terminal boolean NOT NULL,
    capped boolean NOT NULL,
    refused boolean NOT NULL,
    unreviewed bigint NOT NULL,
    review_note text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    turn_started bigint NOT NULL,
    last_activity bigint NOT NULL,
    machine text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE FUNCTION public.is_done(a public.agents) RETURNS integer
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT COALESCE(a.state <> 'working' AND a.verdict <> 'fail' AND a.unreviewed = 0, FALSE)::INT
$$;



CREATE TABLE public.accruals (
    id text NOT NULL COLLATE pg_catalog."C",
    sid text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    class text NOT NULL COLLATE pg_catalog."C",
    since bigint NOT NULL,
    tokens bigint NOT NULL,
    cost bigint NOT NULL,
    estimated bigint NOT NULL,
    tasks bigint NOT NULL
);



CREATE TABLE public.answers (
    id text NOT NULL COLLATE pg_catalog."C",
    payload_hash text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    request text NOT NULL COLLATE pg_catalog."C",
    verdict bigint NOT NULL,
    reason text NOT NULL COLLATE pg_catalog."C",
    given bigint NOT NULL,
    caller text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.audit (
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    sid text NOT NULL COLLATE pg_catalog."C",
    notable boolean NOT NULL,
    line text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.buckets (
    bucket text NOT NULL COLLATE pg_catalog."C",
    high bigint NOT NULL,
    low bigint NOT NULL
);



CREATE TABLE public.changes (
    sid text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL COLLATE pg_catalog."C",
    diff text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.charters (
    hash text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.checkpoints (
    seq bigint NOT NULL
);



CREATE TABLE public.codes (
    hash text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL
);



CREATE TABLE public.credentials (
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    expires bigint NOT NULL,
    token text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.enlistments (
    worker text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.forgotten (
    up_to bigint NOT NULL
);



CREATE TABLE public.grants (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    sid text NOT NULL COLLATE pg_catalog."C",
    rule text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    operator text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    expires bigint NOT NULL
);



CREATE TABLE public.ingested (
    name text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.machine_entries (
    machine text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    line text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.machines (
    name text NOT NULL COLLATE pg_catalog."C",
    joined bigint NOT NULL,
    seen bigint NOT NULL,
    version text NOT NULL COLLATE pg_catalog."C",
    chain text NOT NULL COLLATE pg_catalog."C",
    left_at bigint DEFAULT 0 NOT NULL,
    fork text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.obeyed (
    id text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL
);



CREATE TABLE public.orders (
    id text NOT NULL COLLATE pg_catalog."C",
    machine text NOT NULL COLLATE pg_catalog."C",
    place bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    queued bigint NOT NULL,
    version bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.payloads (
    request_id text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C",
    evidence text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.pins (
    tool text NOT NULL COLLATE pg_catalog."C",
    accepted text NOT NULL COLLATE pg_catalog."C",
    flagged text NOT NULL COLLATE pg_catalog."C",
    seen bigint DEFAULT 0 NOT NULL
);



CREATE TABLE public.raises (
    bucket text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    expires bigint NOT NULL
);



CREATE TABLE public.requests (
    id text NOT NULL COLLATE pg_catalog."C",
    sid text NOT NULL COLLATE pg_catalog."C",
    ticket text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    payload_hash text NOT NULL COLLATE pg_catalog."C",
    summary text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    note text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    effects bigint NOT NULL,
    destructive boolean NOT NULL,
    cwd text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    offer text NOT NULL COLLATE pg_catalog."C",
    races_terminal boolean NOT NULL,
    prompted boolean NOT NULL,
    open boolean NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    decided_by text NOT NULL COLLATE pg_catalog."C",
    answer_reason text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    expires bigint NOT NULL,
    settled bigint NOT NULL,
    used bigint NOT NULL,
    risk text DEFAULT 'null'::text NOT NULL COLLATE pg_catalog."C",
    machine text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    for_team boolean DEFAULT false NOT NULL,
    endorsed_by text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    needs_two boolean DEFAULT false NOT NULL
);



CREATE TABLE public.responses (
    id text NOT NULL COLLATE pg_catalog."C",
    sid text NOT NULL COLLATE pg_catalog."C",
    tokens text NOT NULL COLLATE pg_catalog."C",
    cost bigint NOT NULL
);



CREATE TABLE public.rule_files (
    name text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.secret_readers (
    session text NOT NULL COLLATE pg_catalog."C",
    seen bigint DEFAULT 0 NOT NULL
);



CREATE TABLE public.signing_key (
    pair text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.spending (
    bucket text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    amount bigint NOT NULL,
    request text NOT NULL COLLATE pg_catalog."C",
    counted boolean NOT NULL
);



CREATE TABLE public.switches (
    name text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.task_events (
    seq bigint NOT NULL,
    task text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.task_files (
    id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    at bigint NOT NULL,
    data bytea NOT NULL
);



CREATE TABLE public.task_needs (
    task text NOT NULL COLLATE pg_catalog."C",
    needs text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.task_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    task text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    started bigint NOT NULL,
    open boolean NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.tasks (
    id text NOT NULL COLLATE pg_catalog."C",
    project text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    priority bigint NOT NULL,
    claimable boolean NOT NULL,
    approved boolean NOT NULL,
    planning boolean NOT NULL,
    not_before bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C",
    holds_folder boolean DEFAULT false NOT NULL
);



CREATE TABLE public.team_holds (
    sid text NOT NULL COLLATE pg_catalog."C",
    hold text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE public.tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    units text NOT NULL COLLATE pg_catalog."C",
    issuer text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL,
    expires bigint NOT NULL
);



CREATE TABLE public.totals (
    spawned bigint NOT NULL,
    done bigint NOT NULL,
    failed bigint NOT NULL,
    tokens bigint NOT NULL,
    cost bigint NOT NULL,
    estimates bigint NOT NULL
);



CREATE TABLE public.trusts (
    project text NOT NULL COLLATE pg_catalog."C",
    folder text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    files text NOT NULL COLLATE pg_catalog."C",
    operator text NOT NULL COLLATE pg_catalog."C",
    created bigint NOT NULL
);



CREATE TABLE public.turn (
    format integer NOT NULL,
    standing bigint NOT NULL
);



CREATE TABLE public.usage (
    sid text NOT NULL COLLATE pg_catalog."C",
    read_to bigint NOT NULL,
    turn bigint NOT NULL,
    total bigint NOT NULL,
    tokens text NOT NULL COLLATE pg_catalog."C",
    cost bigint NOT NULL,
    foundational_cost bigint NOT NULL,
    estimated boolean NOT NULL,
    simulated bigint NOT NULL
);



CREATE TABLE public.waits (
    request text NOT NULL COLLATE pg_catalog."C",
    heard bigint NOT NULL
);



CREATE TABLE public.workers (
    id text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    pid bigint NOT NULL,
    project text NOT NULL COLLATE pg_catalog."C",
    started bigint NOT NULL,
    heartbeat bigint NOT NULL
);






INSERT INTO public.agents VALUES ('s', 1, 'claude-code', '', '', 1798719102710449, 0, '', '/tmp/TestFreezeRelease3886870534/001/project', 'main', '', 'session', '', '', 'claude-sonnet-4-5', 'Fix the rounding in año.py.', 'finished', 'ok', true, false, false, '', 'null', false, false, false, 0, '', 'Bash: git push', 1798719102717614, 1798719103539977, '');
INSERT INTO public.agents VALUES ('client', 2, 'api', '', '', 1798719103544209, 0, '', '', '', '', 'implementer', '', '', '', '', 'finished', 'ok', false, false, false, '', 'null', false, false, false, 0, '', 'Read: /etc/hosts', 1798719103544209, 1798719103550445, '');



INSERT INTO public.answers VALUES ('client
LFGFN3FWG4MVSW43NFUTORPERK', '804355be10f24310308941251e742c7845dc345fd8befa3df8fb4cee6ce56d30', 1798719103544209, '', 3, 'it changes nothing', 1798719103544209, '');



INSERT INTO public.audit VALUES (22, '6db2348da187ca08f56116c234caeed5be3a32c59894749cc4056b41c40791de', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"P6YDscHBgx9eJ3sCFkIRAcHwv+XPPom2Qcop0sfZVcw= +NVv3rm1P0zt5jkPO8ps7znAxFtsFxvzBjQtGcrY9fQ= oOfygVvx6cBf40VryMcEf/hRYAyeo/niIDHhYel6mxw=","key":"agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ","note":"agentboard/6zd5ce3j\n21\nmhGfZ4RmrseMLSuvJv91x8bvKR1Ak9vx6ekUc5TVDDM=\nentry 73119ffd05e97157f0398e667073095f19343007b3f96dc31f0794b2732518f8\n\n— agentboard/6zd5ce3j S2v6uj3HMbPE0wCRgOK3uZ4By1wyLmQJhwTZIIpamZHiNfWDK3UvWeaKFDi5MrIn6lRZ0hT+8CNyi5+SvQDqsY2k2wQ=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"b7fae79232feb2e39352333264e09dcaa2dcd103b294da87f4167e670ef33b3f","role":null,"seq":22,"source":"gate","summary":"signed up to entry 21","tool":"agentboard:checkpoint","ts":1798719102,"hash":"6db2348da187ca08f56116c234caeed5be3a32c59894749cc4056b41c40791de"}');
INSERT INTO public.audit VALUES (23, '15003178e9b2f2934c080ae23fbda6424d1f4e5dda8cf2849a5b825b8f7a8dc7', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src16","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6badec6a8a52b33f3f2e54b12547b7d5f4d9e58aa674bda8766ff115bb52a87e","prev":"6db2348da187ca08f56116c234caeed5be3a32c59894749cc4056b41c40791de","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":23,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src16","tool":"Bash","ts":1798719102,"hash":"15003178e9b2f2934c080ae23fbda6424d1f4e5dda8cf2849a5b825b8f7a8dc7"}');
INSERT INTO public.audit VALUES (24, '04d65f37d16cce128aeb026ed24ead375c8f13c9895818ebc587b3c2f216fdc3', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src17","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"25298ff25717ab66e8678481edab4a9b387f35231a1d0f0bd09d5cba8ea88753","prev":"15003178e9b2f2934c080ae23fbda6424d1f4e5dda8cf2849a5b825b8f7a8dc7","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":24,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src17","tool":"Bash","ts":1798719102,"hash":"04d65f37d16cce128aeb026ed24ead375c8f13c9895818ebc587b3c2f216fdc3"}');
INSERT INTO public.audit VALUES (25, '642c6b2395150b8733e54e3164c8fb449a671d59d8f4bd6b293e1466d7adb0e0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src18","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6386754fc120967726c26e336706e2443cfbfda9191c91414922090c90d23aa8","prev":"04d65f37d16cce128aeb026ed24ead375c8f13c9895818ebc587b3c2f216fdc3","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":25,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src18","tool":"Bash","ts":1798719102,"hash":"642c6b2395150b8733e54e3164c8fb449a671d59d8f4bd6b293e1466d7adb0e0"}');
INSERT INTO public.audit VALUES (26, 'aa3d0a0f4484b1d7913e27c09f2c6e72031fe7e425766f4be466b7e7d1a3a425', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src19","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ef581cce5993cf7bf46ed2469e3bb741fdf2ad8d15861f4c3eb1959248b39095","prev":"642c6b2395150b8733e54e3164c8fb449a671d59d8f4bd6b293e1466d7adb0e0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":26,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src19","tool":"Bash","ts":1798719102,"hash":"aa3d0a0f4484b1d7913e27c09f2c6e72031fe7e425766f4be466b7e7d1a3a425"}');
INSERT INTO public.audit VALUES (27, '4091c311a32d631ec8a533b60efe25c884d6030550738b29190f9bc930b23329', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src20","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"27a5c1a065aa2acc8eb7fb78ddb4b9d47eee7513a618a309a21339dd03b168f6","prev":"aa3d0a0f4484b1d7913e27c09f2c6e72031fe7e425766f4be466b7e7d1a3a425","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":27,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src20","tool":"Bash","ts":1798719102,"hash":"4091c311a32d631ec8a533b60efe25c884d6030550738b29190f9bc930b23329"}');
INSERT INTO public.audit VALUES (28, 'e8f5f8ace8e7b312add948c1487a43cbc9c2f2ff5feacbbf51a125fcebdbe026', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src21","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"15d78b7a4f4f728b6f316a709c9e62dff1c12d86bb234641155ec2d4fde30546","prev":"4091c311a32d631ec8a533b60efe25c884d6030550738b29190f9bc930b23329","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":28,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src21","tool":"Bash","ts":1798719102,"hash":"e8f5f8ace8e7b312add948c1487a43cbc9c2f2ff5feacbbf51a125fcebdbe026"}');
INSERT INTO public.audit VALUES (29, '9297303f8a66e5b073c343ef456240c66e1875fe83b7dc2e81974a65219f20a3', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src22","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"04359746f5f59a6a79451a533461852db670ab9ae7e7d37df71b3d6d38668108","prev":"e8f5f8ace8e7b312add948c1487a43cbc9c2f2ff5feacbbf51a125fcebdbe026","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":29,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src22","tool":"Bash","ts":1798719102,"hash":"9297303f8a66e5b073c343ef456240c66e1875fe83b7dc2e81974a65219f20a3"}');
INSERT INTO public.audit VALUES (30, 'ded137aebe00a979ec18290ab538446e4749ed3382bd4ae0c54fe53007080039', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src23","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"60d81963a32a13b3f5a50bd74b3f57b02220edce7c2e78d63360ce9121a76a88","prev":"9297303f8a66e5b073c343ef456240c66e1875fe83b7dc2e81974a65219f20a3","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":30,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src23","tool":"Bash","ts":1798719102,"hash":"ded137aebe00a979ec18290ab538446e4749ed3382bd4ae0c54fe53007080039"}');
INSERT INTO public.audit VALUES (31, '4c5041e94ba61d0d92d980f6e7c9892d8cd4cb83207d281c8a81f8f0bf927dca', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src24","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d088da8a36f7d7fef6549825db68aaf424977d62f72a49732d54e0d383f48a04","prev":"ded137aebe00a979ec18290ab538446e4749ed3382bd4ae0c54fe53007080039","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":31,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src24","tool":"Bash","ts":1798719102,"hash":"4c5041e94ba61d0d92d980f6e7c9892d8cd4cb83207d281c8a81f8f0bf927dca"}');
INSERT INTO public.audit VALUES (32, 'ca4726ea15eeec46a0f941dbd6ca2d83d679adb7715500433360b335d2f9299d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src25","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3e32d47b8a31e65aae1c7d431ab122429b3929efbbdb21b4de417d053785f3ce","prev":"4c5041e94ba61d0d92d980f6e7c9892d8cd4cb83207d281c8a81f8f0bf927dca","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":32,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src25","tool":"Bash","ts":1798719102,"hash":"ca4726ea15eeec46a0f941dbd6ca2d83d679adb7715500433360b335d2f9299d"}');
INSERT INTO public.audit VALUES (33, '6d571ab683bb723a1987f96468f1a62bf3510925105448ea89c6dd1ec4ff0487', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src26","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"583f6256f1f42229c480b8f59a63f96751ed092a7ddb9f85b93b25e5c1a30038","prev":"ca4726ea15eeec46a0f941dbd6ca2d83d679adb7715500433360b335d2f9299d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":33,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src26","tool":"Bash","ts":1798719102,"hash":"6d571ab683bb723a1987f96468f1a62bf3510925105448ea89c6dd1ec4ff0487"}');
INSERT INTO public.audit VALUES (34, '05dd8063ee53df534de04dc3096765735c67674d869120101f8940961e4072ba', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src27","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"967c772cbed2ede5825a27dd0030db97e67feb763ad3eb8f666ec0b0b4b345b7","prev":"6d571ab683bb723a1987f96468f1a62bf3510925105448ea89c6dd1ec4ff0487","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":34,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src27","tool":"Bash","ts":1798719102,"hash":"05dd8063ee53df534de04dc3096765735c67674d869120101f8940961e4072ba"}');
INSERT INTO public.audit VALUES (35, '03bbf028d6f30b45f10e35518033c081e5eeefd17f8c8b0614f7ea22f5e56038', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src28","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d293aaa9694f5cc4a54444245086959f9657f4382b2f45803337d40742c36af8","prev":"05dd8063ee53df534de04dc3096765735c67674d869120101f8940961e4072ba","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":35,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src28","tool":"Bash","ts":1798719102,"hash":"03bbf028d6f30b45f10e35518033c081e5eeefd17f8c8b0614f7ea22f5e56038"}');
INSERT INTO public.audit VALUES (36, 'da7f317d363f9319427bb66a0b168c874903b1141e240946df0db63209d0adb5', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src29","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a90d379f270148877f8f195ec60347d0f1352e0ea00e09f7a2cd8c2d2b8cd2da","prev":"03bbf028d6f30b45f10e35518033c081e5eeefd17f8c8b0614f7ea22f5e56038","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":36,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src29","tool":"Bash","ts":1798719102,"hash":"da7f317d363f9319427bb66a0b168c874903b1141e240946df0db63209d0adb5"}');
INSERT INTO public.audit VALUES (37, '1f276e045bdd596a3623c7c4833294689b62a668c2b64cd68630252e05314075', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src30","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"31ec65f0d2f93d560d02d4475ec96152df4f31648ece34d029f5600b81458a0d","prev":"da7f317d363f9319427bb66a0b168c874903b1141e240946df0db63209d0adb5","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":37,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src30","tool":"Bash","ts":1798719102,"hash":"1f276e045bdd596a3623c7c4833294689b62a668c2b64cd68630252e05314075"}');
INSERT INTO public.audit VALUES (38, 'fab56d2bfb50d4f077b22b3838c1001d09a4607d7eefc0684899b3bf7a7fecdb', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src31","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dc99b0da957012085c1ca19e04ef05944f05ddff9b81f021374dcadf4c754fd8","prev":"1f276e045bdd596a3623c7c4833294689b62a668c2b64cd68630252e05314075","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":38,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src31","tool":"Bash","ts":1798719102,"hash":"fab56d2bfb50d4f077b22b3838c1001d09a4607d7eefc0684899b3bf7a7fecdb"}');
INSERT INTO public.audit VALUES (39, '06b31b0ca06364f6274d619e3a4cc4ad9c628c6da06acd5aa33512a075b4df22', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src32","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a500edd0361a735e6b2101a75fcdcc7cce7e9d0b8e6afdb313a6ebbe9920741d","prev":"fab56d2bfb50d4f077b22b3838c1001d09a4607d7eefc0684899b3bf7a7fecdb","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":39,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src32","tool":"Bash","ts":1798719102,"hash":"06b31b0ca06364f6274d619e3a4cc4ad9c628c6da06acd5aa33512a075b4df22"}');
INSERT INTO public.audit VALUES (40, '6d9f4b10ffba40de127f96e8c033fc0601e3f3d1971b4cae74f7b6980507c757', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src33","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d5e249d41a780b1bbba11ddfe3a95365999a4c2cce2a4fd3c68f6d137f26589a","prev":"06b31b0ca06364f6274d619e3a4cc4ad9c628c6da06acd5aa33512a075b4df22","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":40,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src33","tool":"Bash","ts":1798719102,"hash":"6d9f4b10ffba40de127f96e8c033fc0601e3f3d1971b4cae74f7b6980507c757"}');
INSERT INTO public.audit VALUES (41, '9d5ce6a6fe8d3776a273cbb78a616b0d59c23e748575cbc0069e05280d111bab', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src34","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"83cfd2c667abba75d1c3301ec776160c1f8471a28f297c2c4ba4053c7bc54028","prev":"6d9f4b10ffba40de127f96e8c033fc0601e3f3d1971b4cae74f7b6980507c757","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":41,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src34","tool":"Bash","ts":1798719102,"hash":"9d5ce6a6fe8d3776a273cbb78a616b0d59c23e748575cbc0069e05280d111bab"}');
INSERT INTO public.audit VALUES (42, '8ae0ac1db1321f704445d9f066c86c19df644884a9cd44a1ff93021c4880558d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src35","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c7bdb29a8bc4fe559788557f21691ffac3f9b1f19c80e094dff757f47d5dd980","prev":"9d5ce6a6fe8d3776a273cbb78a616b0d59c23e748575cbc0069e05280d111bab","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":42,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src35","tool":"Bash","ts":1798719102,"hash":"8ae0ac1db1321f704445d9f066c86c19df644884a9cd44a1ff93021c4880558d"}');
INSERT INTO public.audit VALUES (43, 'b3fbb1fb7d5c8e2ffe3edb645c9cd3138f4ef4abd360cda5a947a16d7eef1057', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src36","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d829f3268c37448c12311ac4d7bc395a9ce1804b19b03bd890d72a26178c4ae2","prev":"8ae0ac1db1321f704445d9f066c86c19df644884a9cd44a1ff93021c4880558d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":43,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src36","tool":"Bash","ts":1798719102,"hash":"b3fbb1fb7d5c8e2ffe3edb645c9cd3138f4ef4abd360cda5a947a16d7eef1057"}');
INSERT INTO public.audit VALUES (44, '8f4b67e5d2d34cb41f9adc862924e7aa4dd2bba58a0aba82c026b74fa18db310', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src37","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6a4a7d3353b911acb8a93eed4889895844bd1ba08de51b75458b61c9cbb73c2c","prev":"b3fbb1fb7d5c8e2ffe3edb645c9cd3138f4ef4abd360cda5a947a16d7eef1057","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":44,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src37","tool":"Bash","ts":1798719103,"hash":"8f4b67e5d2d34cb41f9adc862924e7aa4dd2bba58a0aba82c026b74fa18db310"}');
INSERT INTO public.audit VALUES (45, '87012b212651efd586953392d6cf118549ca3abc7c8c83182fb448de54903dfa', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src38","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f50341bc6e983e576808e4659d7cdcf9ccf603c71d5cdc8aa1ee4cfc09f8db89","prev":"8f4b67e5d2d34cb41f9adc862924e7aa4dd2bba58a0aba82c026b74fa18db310","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":45,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src38","tool":"Bash","ts":1798719103,"hash":"87012b212651efd586953392d6cf118549ca3abc7c8c83182fb448de54903dfa"}');
INSERT INTO public.audit VALUES (46, '5cf812a08273112006992fcc2bdac912ae923af8024f170cc4a13d9bf9a40d02', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src39","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dfb467affdef99714957ce0a5a672f9964d71e3095d6afdc6ae47e9de429d427","prev":"87012b212651efd586953392d6cf118549ca3abc7c8c83182fb448de54903dfa","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":46,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src39","tool":"Bash","ts":1798719103,"hash":"5cf812a08273112006992fcc2bdac912ae923af8024f170cc4a13d9bf9a40d02"}');
INSERT INTO public.audit VALUES (47, '96f3bd74c7664f93ac4e78798c5934cbe980373ea5bb0efd04fe84a1e543077b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src40","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"151a0961243ec91f261ae4a07b84469e8c5832edd682951346e1a020cc117a3e","prev":"5cf812a08273112006992fcc2bdac912ae923af8024f170cc4a13d9bf9a40d02","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":47,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src40","tool":"Bash","ts":1798719103,"hash":"96f3bd74c7664f93ac4e78798c5934cbe980373ea5bb0efd04fe84a1e543077b"}');
INSERT INTO public.audit VALUES (48, 'f8a6c16c4de780394b8c90dae332326ad35eb89f0795c1dffc8a95dfd36d5e64', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src41","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"74545f6ea09d618275710a67e5c8867c3dfc609c45b4d86d745b4e6fe9399ec5","prev":"96f3bd74c7664f93ac4e78798c5934cbe980373ea5bb0efd04fe84a1e543077b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":48,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src41","tool":"Bash","ts":1798719103,"hash":"f8a6c16c4de780394b8c90dae332326ad35eb89f0795c1dffc8a95dfd36d5e64"}');
INSERT INTO public.audit VALUES (49, 'aa6f6d1cc0442732be1b6741e0c6f1b068d5332dcd9ac3b2c41f6b6e192d1b4e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src42","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f1a8da12180851780d64e8dbc513d2937d0e2fd283ee343530a09ab311e79295","prev":"f8a6c16c4de780394b8c90dae332326ad35eb89f0795c1dffc8a95dfd36d5e64","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":49,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src42","tool":"Bash","ts":1798719103,"hash":"aa6f6d1cc0442732be1b6741e0c6f1b068d5332dcd9ac3b2c41f6b6e192d1b4e"}');
INSERT INTO public.audit VALUES (50, 'bc09ff2ce00bfe09338da104590b81affb267264b21a80d5912e8d8ebdd02cb1', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src43","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"659a60778345e3467625acc868582def2a7d83c765185697a51e85d47fc4b178","prev":"aa6f6d1cc0442732be1b6741e0c6f1b068d5332dcd9ac3b2c41f6b6e192d1b4e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":50,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src43","tool":"Bash","ts":1798719103,"hash":"bc09ff2ce00bfe09338da104590b81affb267264b21a80d5912e8d8ebdd02cb1"}');
INSERT INTO public.audit VALUES (51, 'be657546a87a225db8cbad9a3eebbab903255706d5c9cca8f7c82903399d97f4', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src44","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"9a90964a4903a3ed6c30ce7dd793207de7ab1db1ad322787053e437f606e82fb","prev":"bc09ff2ce00bfe09338da104590b81affb267264b21a80d5912e8d8ebdd02cb1","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":51,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src44","tool":"Bash","ts":1798719103,"hash":"be657546a87a225db8cbad9a3eebbab903255706d5c9cca8f7c82903399d97f4"}');
INSERT INTO public.audit VALUES (52, '3aa2f4a914ab1100840283682d9a0631a8d0dc662030366e6692277f68855535', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src45","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"55342f2b754f4188f17f050b9cd20f2b75fa804b9e82c95bc8f356d7cca4a303","prev":"be657546a87a225db8cbad9a3eebbab903255706d5c9cca8f7c82903399d97f4","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":52,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src45","tool":"Bash","ts":1798719103,"hash":"3aa2f4a914ab1100840283682d9a0631a8d0dc662030366e6692277f68855535"}');
INSERT INTO public.audit VALUES (53, 'abb9ff06d88177b63a52bccaffac65c1631ac28480a3045c3430bd706ed42bd4', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src46","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7a1563b3afbdb818b75483332462371a47efcf695f6c2d3626dc69b305a4c4af","prev":"3aa2f4a914ab1100840283682d9a0631a8d0dc662030366e6692277f68855535","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":53,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src46","tool":"Bash","ts":1798719103,"hash":"abb9ff06d88177b63a52bccaffac65c1631ac28480a3045c3430bd706ed42bd4"}');
INSERT INTO public.audit VALUES (54, 'df47410b4d23258176b6431ec4d1d4ae18cd9a1dca22c80e0e7ffe3f265cd12c', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src47","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dec847404d43130da90f15b3e9f920a9acdf052037669318e5c33a65ec1042f7","prev":"abb9ff06d88177b63a52bccaffac65c1631ac28480a3045c3430bd706ed42bd4","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":54,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src47","tool":"Bash","ts":1798719103,"hash":"df47410b4d23258176b6431ec4d1d4ae18cd9a1dca22c80e0e7ffe3f265cd12c"}');
INSERT INTO public.audit VALUES (55, 'e1ad7e7efebc1d84cad992ab606e68e27caaa8218952509f9d9d75898963632e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src48","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"238fb92377cb60c1dbde2a2c82cb38dea6bb074280e2839f4fcdf6ae8ca7de85","prev":"df47410b4d23258176b6431ec4d1d4ae18cd9a1dca22c80e0e7ffe3f265cd12c","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":55,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src48","tool":"Bash","ts":1798719103,"hash":"e1ad7e7efebc1d84cad992ab606e68e27caaa8218952509f9d9d75898963632e"}');
INSERT INTO public.audit VALUES (56, 'cbed2ee674054462ce761a81f72261a8b2d530cab8f7163ac1bdfd07fd412764', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src49","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0296c5b89f3f1c9eeb8aae9c6640ad5401a801e1a244f3376fdf426db992d594","prev":"e1ad7e7efebc1d84cad992ab606e68e27caaa8218952509f9d9d75898963632e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":56,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src49","tool":"Bash","ts":1798719103,"hash":"cbed2ee674054462ce761a81f72261a8b2d530cab8f7163ac1bdfd07fd412764"}');
INSERT INTO public.audit VALUES (57, '3164eff1a137ad1160ad3073409e900250d79560992b7cc28a73999c1d05b7b0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src50","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cfade0340480e4e7f9add3fb795018a31dcc147f5c9e59f12f05f6b0501c8c87","prev":"cbed2ee674054462ce761a81f72261a8b2d530cab8f7163ac1bdfd07fd412764","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":57,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src50","tool":"Bash","ts":1798719103,"hash":"3164eff1a137ad1160ad3073409e900250d79560992b7cc28a73999c1d05b7b0"}');
INSERT INTO public.audit VALUES (58, 'c3ee6b9c41d815d2c1a57872dc5dbecbf0987cc331e9c9a7680239874abb8adf', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src51","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"24d3a10869c1cb60c0535fa6fc77e9f4e00adf941d9050418cfa2c1dd76e6db8","prev":"3164eff1a137ad1160ad3073409e900250d79560992b7cc28a73999c1d05b7b0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":58,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src51","tool":"Bash","ts":1798719103,"hash":"c3ee6b9c41d815d2c1a57872dc5dbecbf0987cc331e9c9a7680239874abb8adf"}');
INSERT INTO public.audit VALUES (59, '87b2307179f5bf9f4d41a8d07d5e31546e8286ba1debd13158e38c053058e2e5', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src52","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"06221671ba1635f748d68704f673540409faf86669de0dee8272adc9982489ef","prev":"c3ee6b9c41d815d2c1a57872dc5dbecbf0987cc331e9c9a7680239874abb8adf","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":59,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src52","tool":"Bash","ts":1798719103,"hash":"87b2307179f5bf9f4d41a8d07d5e31546e8286ba1debd13158e38c053058e2e5"}');
INSERT INTO public.audit VALUES (60, 'e21829e0c41ddf22b7d5a9c1e83bda7fb545efde44c098ebaba8ebdcddc30f00', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src53","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6acd47ecf407cc678dd1ecebdf1f32eab775f75585965bfcf182e43b196911ab","prev":"87b2307179f5bf9f4d41a8d07d5e31546e8286ba1debd13158e38c053058e2e5","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":60,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src53","tool":"Bash","ts":1798719103,"hash":"e21829e0c41ddf22b7d5a9c1e83bda7fb545efde44c098ebaba8ebdcddc30f00"}');
INSERT INTO public.audit VALUES (61, 'e0b809cabfa6c667d04dad54c236f73295753054c379afce42dafecf5d3e33aa', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src54","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f980bb7c2a4993d4b101848835fdb2c1c33c00c50f934234abc24c242d94ed48","prev":"e21829e0c41ddf22b7d5a9c1e83bda7fb545efde44c098ebaba8ebdcddc30f00","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":61,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src54","tool":"Bash","ts":1798719103,"hash":"e0b809cabfa6c667d04dad54c236f73295753054c379afce42dafecf5d3e33aa"}');
INSERT INTO public.audit VALUES (62, '9555379542767aecb2be5ef93fe781937d0b4142dd85a46745759609c097418c', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src55","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"758655fb1eebb6323f2f63292f2a6801af74eb6fcfb995dde8dcfa8ff277117e","prev":"e0b809cabfa6c667d04dad54c236f73295753054c379afce42dafecf5d3e33aa","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":62,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src55","tool":"Bash","ts":1798719103,"hash":"9555379542767aecb2be5ef93fe781937d0b4142dd85a46745759609c097418c"}');
INSERT INTO public.audit VALUES (63, '614153318fa6b9223e265eac39993b088ee5d7820f03bed19255a67e9c59ecb3', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src56","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"60ef06fb7a8e6ea03619d2fa5ea2795f83d75bfc27f1dbf345645ed2f39f5925","prev":"9555379542767aecb2be5ef93fe781937d0b4142dd85a46745759609c097418c","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":63,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src56","tool":"Bash","ts":1798719103,"hash":"614153318fa6b9223e265eac39993b088ee5d7820f03bed19255a67e9c59ecb3"}');
INSERT INTO public.audit VALUES (64, '815c9ab33967a277911f6a69b8898d5800e7770f029084703e442e41c61be3cf', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src57","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"df0f89bf04fe7789c4df62b22b92fe9e01d485e08a74f2a43eba693a32eb4b6a","prev":"614153318fa6b9223e265eac39993b088ee5d7820f03bed19255a67e9c59ecb3","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":64,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src57","tool":"Bash","ts":1798719103,"hash":"815c9ab33967a277911f6a69b8898d5800e7770f029084703e442e41c61be3cf"}');
INSERT INTO public.audit VALUES (65, '142d2af17fc3bebd0a37fc087cb73f54c45fe91a7f7099156af3ef1eeb5e5614', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src58","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a779ac4b42ea6eefcc8fafaf4ff5c3a8a75101ef3ee04c06f7ad35aa1cc6b6b8","prev":"815c9ab33967a277911f6a69b8898d5800e7770f029084703e442e41c61be3cf","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":65,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src58","tool":"Bash","ts":1798719103,"hash":"142d2af17fc3bebd0a37fc087cb73f54c45fe91a7f7099156af3ef1eeb5e5614"}');
INSERT INTO public.audit VALUES (66, 'e8583fb24817c24fabc45db2b436920860886db10590b23f5e8da468c4ab1a1a', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src59","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"12a344bb498365ed4ae442474780912820e973447bc7914adf52a5f67acce9b7","prev":"142d2af17fc3bebd0a37fc087cb73f54c45fe91a7f7099156af3ef1eeb5e5614","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":66,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src59","tool":"Bash","ts":1798719103,"hash":"e8583fb24817c24fabc45db2b436920860886db10590b23f5e8da468c4ab1a1a"}');
INSERT INTO public.audit VALUES (67, '09db9b9000baf13ac8581181be15a840a14a4ec92acdd2549a8d3ba2be78dd44', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src60","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"989c8c9a03840d35c8da505f831d774b1a2e0722793206f46bde46837c471fd4","prev":"e8583fb24817c24fabc45db2b436920860886db10590b23f5e8da468c4ab1a1a","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":67,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src60","tool":"Bash","ts":1798719103,"hash":"09db9b9000baf13ac8581181be15a840a14a4ec92acdd2549a8d3ba2be78dd44"}');
INSERT INTO public.audit VALUES (68, '0edbeb0a89b1bee6e5c6f4156577e8f12323ef48a535ce8616522107d8d2e8d1', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src61","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b5613661556a006ed3853fc4a3d8eaa7503940124a8ff2c92de7bdd9051a3a80","prev":"09db9b9000baf13ac8581181be15a840a14a4ec92acdd2549a8d3ba2be78dd44","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":68,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src61","tool":"Bash","ts":1798719103,"hash":"0edbeb0a89b1bee6e5c6f4156577e8f12323ef48a535ce8616522107d8d2e8d1"}');
INSERT INTO public.audit VALUES (69, '545e5d213a218ee2d7b8c4897e400ec94ab91f12196c264242e92df6ca910185', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src62","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4469f64ff70978e076a55e750f048e9b14108021a6b814c249c1eeec23924809","prev":"0edbeb0a89b1bee6e5c6f4156577e8f12323ef48a535ce8616522107d8d2e8d1","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":69,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src62","tool":"Bash","ts":1798719103,"hash":"545e5d213a218ee2d7b8c4897e400ec94ab91f12196c264242e92df6ca910185"}');
INSERT INTO public.audit VALUES (70, 'db91e866f938ba9c9b107ddf6f786767b91021ce80b55ab18578817a4676bdbb', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src63","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"817e96aa649562cd9410e8666dbe9f874f3e15fa803159e1b9ba3fa98dc683a4","prev":"545e5d213a218ee2d7b8c4897e400ec94ab91f12196c264242e92df6ca910185","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":70,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src63","tool":"Bash","ts":1798719103,"hash":"db91e866f938ba9c9b107ddf6f786767b91021ce80b55ab18578817a4676bdbb"}');
INSERT INTO public.audit VALUES (71, '49f74c048fc42a4b5c7ee5fb7e9dc2c2e9e4fa6bd569799fe718a8a14a07b372', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src64","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"8b166c7446bdf90929c054dd149bee97f4680b5772b28ae2e7bf1b19169080e0","prev":"db91e866f938ba9c9b107ddf6f786767b91021ce80b55ab18578817a4676bdbb","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":71,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src64","tool":"Bash","ts":1798719103,"hash":"49f74c048fc42a4b5c7ee5fb7e9dc2c2e9e4fa6bd569799fe718a8a14a07b372"}');
INSERT INTO public.audit VALUES (72, '9b4038df7bc0f9e7e34af41b925d48810d6a71fd23f4474f255de0d2830560e2', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src65","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"e0bb3018f1aace79e196d7667d9ab708d692909271d8ec68114a006ade79ffa6","prev":"49f74c048fc42a4b5c7ee5fb7e9dc2c2e9e4fa6bd569799fe718a8a14a07b372","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":72,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src65","tool":"Bash","ts":1798719103,"hash":"9b4038df7bc0f9e7e34af41b925d48810d6a71fd23f4474f255de0d2830560e2"}');
INSERT INTO public.audit VALUES (73, '1152ddc4f0d2bea73df1a0b947028bc08dd2f1847d18a8b711bf57647f00aff7', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src66","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"35b29ab5019e06cf1d0d1b6808f3c9ceadae33279a44b56e9de2926c4bc356c1","prev":"9b4038df7bc0f9e7e34af41b925d48810d6a71fd23f4474f255de0d2830560e2","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":73,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src66","tool":"Bash","ts":1798719103,"hash":"1152ddc4f0d2bea73df1a0b947028bc08dd2f1847d18a8b711bf57647f00aff7"}');
INSERT INTO public.audit VALUES (74, '1b535452a3d7f75dcc9d1213c9a394e94680e18a15712fecee4e8a029ff94ba3', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src67","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f9f22d3a4dfaa1dc36f6f214eb238de49fc77e7052c0c840481e5b0d384671a9","prev":"1152ddc4f0d2bea73df1a0b947028bc08dd2f1847d18a8b711bf57647f00aff7","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":74,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src67","tool":"Bash","ts":1798719103,"hash":"1b535452a3d7f75dcc9d1213c9a394e94680e18a15712fecee4e8a029ff94ba3"}');
INSERT INTO public.audit VALUES (75, '6200ab11cae863b2244f267b387714b236a491930d822b65d7e8cbb2c709a621', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src68","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"44fce4ab072475cfa39acaf9d0fac6f9482b4ea4f1a737a321ce6fa016fa3859","prev":"1b535452a3d7f75dcc9d1213c9a394e94680e18a15712fecee4e8a029ff94ba3","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":75,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src68","tool":"Bash","ts":1798719103,"hash":"6200ab11cae863b2244f267b387714b236a491930d822b65d7e8cbb2c709a621"}');
INSERT INTO public.audit VALUES (76, '42f12a30ac307c744f604023252297f6b6d00c0f5350143c497fca681a09e84d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src69","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"238bafb2d2cf5e206167e02ed692e4779cd50bbebb8b2194e4a51e245128a3d0","prev":"6200ab11cae863b2244f267b387714b236a491930d822b65d7e8cbb2c709a621","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":76,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src69","tool":"Bash","ts":1798719103,"hash":"42f12a30ac307c744f604023252297f6b6d00c0f5350143c497fca681a09e84d"}');
INSERT INTO public.audit VALUES (77, '7c6b6f1c3356591c49556ed3d4245abf06fffd3eb8062662fa0650132b386340', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src70","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d8d334558e1ad8da077637d8660011f2aa6dcb5156b8170ae7167f93f71de355","prev":"42f12a30ac307c744f604023252297f6b6d00c0f5350143c497fca681a09e84d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":77,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src70","tool":"Bash","ts":1798719103,"hash":"7c6b6f1c3356591c49556ed3d4245abf06fffd3eb8062662fa0650132b386340"}');
INSERT INTO public.audit VALUES (78, '01d41c6d0cd8aebf96f2aa8469194fd90e5a7a2efd1b149a5084e88bd110673e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src71","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"79e3da33c34c260acba4d85defe46e7eb8ad15f82a6ad62d0873f6a3a8e11cb7","prev":"7c6b6f1c3356591c49556ed3d4245abf06fffd3eb8062662fa0650132b386340","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":78,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src71","tool":"Bash","ts":1798719103,"hash":"01d41c6d0cd8aebf96f2aa8469194fd90e5a7a2efd1b149a5084e88bd110673e"}');
INSERT INTO public.audit VALUES (79, '6a1e20a38cf9ae1833d451e7f5bd695d97b0f78d4c285df955aed2134a8c2d30', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src72","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c18add478a69126372a2ad9b922021234a72e116a326caf278fad281c20dc15c","prev":"01d41c6d0cd8aebf96f2aa8469194fd90e5a7a2efd1b149a5084e88bd110673e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":79,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src72","tool":"Bash","ts":1798719103,"hash":"6a1e20a38cf9ae1833d451e7f5bd695d97b0f78d4c285df955aed2134a8c2d30"}');
INSERT INTO public.audit VALUES (80, '5f9224dd272711b4a319b92cbfd3c0e5f4eec1ab8a5596e3ba5b64b11e7e6ee1', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src73","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0b0dd405672bae42b45d841337fa15b187a4520e3c0f97bff30924dbccd6d8eb","prev":"6a1e20a38cf9ae1833d451e7f5bd695d97b0f78d4c285df955aed2134a8c2d30","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":80,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src73","tool":"Bash","ts":1798719103,"hash":"5f9224dd272711b4a319b92cbfd3c0e5f4eec1ab8a5596e3ba5b64b11e7e6ee1"}');
INSERT INTO public.audit VALUES (81, '68a5d732786c3211e2ed22112911e5f2fe7bd9971bc7968d0e7cdc3022d72bfc', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src74","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ba29ee9c5324483f58a1841dc6489d5e8fb9cd1145386acb7a968ca0de6633ec","prev":"5f9224dd272711b4a319b92cbfd3c0e5f4eec1ab8a5596e3ba5b64b11e7e6ee1","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":81,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src74","tool":"Bash","ts":1798719103,"hash":"68a5d732786c3211e2ed22112911e5f2fe7bd9971bc7968d0e7cdc3022d72bfc"}');
INSERT INTO public.audit VALUES (82, '9ddbce6f15f2d4cfaf03df77bceca0591951ca8a7b54510bd8e6e6e378dc6f26', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src75","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"37cf2d47e89a0a1e3388a6efff506f2b7b1a96c2595487585969b70cf354ee8a","prev":"68a5d732786c3211e2ed22112911e5f2fe7bd9971bc7968d0e7cdc3022d72bfc","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":82,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src75","tool":"Bash","ts":1798719103,"hash":"9ddbce6f15f2d4cfaf03df77bceca0591951ca8a7b54510bd8e6e6e378dc6f26"}');
INSERT INTO public.audit VALUES (83, 'b104be3197584147dc3cf648d5b6ac44462560be73f0be1ae9401690df72a552', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src76","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0a50ff8874bbcd5ca2df6f7ea311f6ae4f1bf6c3c4782c4b8f5b49ba51293adf","prev":"9ddbce6f15f2d4cfaf03df77bceca0591951ca8a7b54510bd8e6e6e378dc6f26","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":83,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src76","tool":"Bash","ts":1798719103,"hash":"b104be3197584147dc3cf648d5b6ac44462560be73f0be1ae9401690df72a552"}');
INSERT INTO public.audit VALUES (84, '725a895be6c2ed01a137cb1dcf5cbb050ab54d87a4b1db19c403916bcdc23e62', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src77","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"699487f2aadd9dc1cf3bead5f2891d0acb42dd9c66727098580f6858daf9174a","prev":"b104be3197584147dc3cf648d5b6ac44462560be73f0be1ae9401690df72a552","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":84,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src77","tool":"Bash","ts":1798719103,"hash":"725a895be6c2ed01a137cb1dcf5cbb050ab54d87a4b1db19c403916bcdc23e62"}');
INSERT INTO public.audit VALUES (85, '369038d8dbb961e383767711614fdfdc31dfc0260308ce0899207511708356c0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src78","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f3d058e5d71fad82ba5630b857c91fa6133fd9f87d201ebf62e0ac95a9474625","prev":"725a895be6c2ed01a137cb1dcf5cbb050ab54d87a4b1db19c403916bcdc23e62","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":85,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src78","tool":"Bash","ts":1798719103,"hash":"369038d8dbb961e383767711614fdfdc31dfc0260308ce0899207511708356c0"}');
INSERT INTO public.audit VALUES (86, '23dafcaed02e9bb63ac8980188226683db80e34c03af3d9e253e90df884f6e99', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src79","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"25ec15d1281ee7059a7203f7f018df24e6607205d3c8b14be9a9123ca953d008","prev":"369038d8dbb961e383767711614fdfdc31dfc0260308ce0899207511708356c0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":86,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src79","tool":"Bash","ts":1798719103,"hash":"23dafcaed02e9bb63ac8980188226683db80e34c03af3d9e253e90df884f6e99"}');
INSERT INTO public.audit VALUES (87, 'd176bb46657f7621b6cffeaeffbf691828013f8fb245609eedfa41274fcaeb72', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src80","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cc85763abdff1f8e67fbc61504ae6798878d98b582ef5bce9eff259ef780aab6","prev":"23dafcaed02e9bb63ac8980188226683db80e34c03af3d9e253e90df884f6e99","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":87,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src80","tool":"Bash","ts":1798719103,"hash":"d176bb46657f7621b6cffeaeffbf691828013f8fb245609eedfa41274fcaeb72"}');
INSERT INTO public.audit VALUES (88, '68b2e17a30b5feb441a5bf40fbd7c10d3713999f4de00535692322a8cb9b4847', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src81","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"69f45d2f9e71726d0d9977da80bb62c5d367aca71a3a417c7141a555262b4764","prev":"d176bb46657f7621b6cffeaeffbf691828013f8fb245609eedfa41274fcaeb72","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":88,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src81","tool":"Bash","ts":1798719103,"hash":"68b2e17a30b5feb441a5bf40fbd7c10d3713999f4de00535692322a8cb9b4847"}');
INSERT INTO public.audit VALUES (89, 'd137857ea88822c23a101f4ababe39a57467924cc4b1dc600c44279e2aa0d609', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src82","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"311d3d36c702e3d290bb676e7e389ac65fbddb1a80b7754a16eb5af14c2983de","prev":"68b2e17a30b5feb441a5bf40fbd7c10d3713999f4de00535692322a8cb9b4847","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":89,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src82","tool":"Bash","ts":1798719103,"hash":"d137857ea88822c23a101f4ababe39a57467924cc4b1dc600c44279e2aa0d609"}');
INSERT INTO public.audit VALUES (90, 'cab289826836755ee0c5fcb96565c6318afb25ad6cd5445563aa6ba279592b63', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src83","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3ab1214ef7f0854d1067be2bc482b7382709e3bc4722fb2631b2e3ae7780da6a","prev":"d137857ea88822c23a101f4ababe39a57467924cc4b1dc600c44279e2aa0d609","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":90,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src83","tool":"Bash","ts":1798719103,"hash":"cab289826836755ee0c5fcb96565c6318afb25ad6cd5445563aa6ba279592b63"}');
INSERT INTO public.audit VALUES (91, 'd2a0bbe21e2c876d8a04b463c62f08ea77bfde24f0f286c6b267ea7d411edd22', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src84","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"350a0a378b9ead6ac85e668cf69b5ba1d0653e86bceffef7bc09a03930a5681f","prev":"cab289826836755ee0c5fcb96565c6318afb25ad6cd5445563aa6ba279592b63","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":91,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src84","tool":"Bash","ts":1798719103,"hash":"d2a0bbe21e2c876d8a04b463c62f08ea77bfde24f0f286c6b267ea7d411edd22"}');
INSERT INTO public.audit VALUES (92, '931d2c11da39927dbf2aea180bb442e863485538569a3aade5b76bcdfc66d76e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src85","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"01e301eb4fbe6b2b909eb790edb4291c6100cb1d3f1233a1245f1444c1a697c7","prev":"d2a0bbe21e2c876d8a04b463c62f08ea77bfde24f0f286c6b267ea7d411edd22","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":92,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src85","tool":"Bash","ts":1798719103,"hash":"931d2c11da39927dbf2aea180bb442e863485538569a3aade5b76bcdfc66d76e"}');
INSERT INTO public.audit VALUES (93, '311ef5fdca5221a5fb6cf98db77c50d4ed0b0496847d044e928ffb701334cb10', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src86","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a4ddcd6b84830f1f594a4666f5fca06aa9734b8a44397d304ac5c3e8a9da5fb7","prev":"931d2c11da39927dbf2aea180bb442e863485538569a3aade5b76bcdfc66d76e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":93,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src86","tool":"Bash","ts":1798719103,"hash":"311ef5fdca5221a5fb6cf98db77c50d4ed0b0496847d044e928ffb701334cb10"}');
INSERT INTO public.audit VALUES (94, 'dd54f776d4fc7a7d0616f34347fb9175e93e8c5b040c61401093674f3ebc81fb', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src87","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f88245dbd4a621e01d0b4192992a207398e1fc50f01122f9398193706f9b3dd5","prev":"311ef5fdca5221a5fb6cf98db77c50d4ed0b0496847d044e928ffb701334cb10","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":94,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src87","tool":"Bash","ts":1798719103,"hash":"dd54f776d4fc7a7d0616f34347fb9175e93e8c5b040c61401093674f3ebc81fb"}');
INSERT INTO public.audit VALUES (95, 'c772cdf8e97a5c9c8f78d4f92bf872c8766f59a1b46180d69fa2a15cbf8542ee', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src88","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"59e0fe7c207961bbba4bb5ee72540abe07f7911e1f4db0ce7eb71ec85e1bb564","prev":"dd54f776d4fc7a7d0616f34347fb9175e93e8c5b040c61401093674f3ebc81fb","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":95,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src88","tool":"Bash","ts":1798719103,"hash":"c772cdf8e97a5c9c8f78d4f92bf872c8766f59a1b46180d69fa2a15cbf8542ee"}');
INSERT INTO public.audit VALUES (96, '282a8d1954543c04683c90590b56fc0c2b47829e7897efc635fb03b08b486300', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src89","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"1cd4996b56f5aa57742c301603ba09a5ad1d10e201130a2f92a03ac2040a93a7","prev":"c772cdf8e97a5c9c8f78d4f92bf872c8766f59a1b46180d69fa2a15cbf8542ee","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":96,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src89","tool":"Bash","ts":1798719103,"hash":"282a8d1954543c04683c90590b56fc0c2b47829e7897efc635fb03b08b486300"}');
INSERT INTO public.audit VALUES (97, '5cc5053ec799acb048e9a7d0341d7f2d1715633a6e3ee9f7df847bdea6f02bd7', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src90","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f79b58baef786f18173547b5eb9a727068bba28a0a8011e42167c08b468c00bd","prev":"282a8d1954543c04683c90590b56fc0c2b47829e7897efc635fb03b08b486300","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":97,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src90","tool":"Bash","ts":1798719103,"hash":"5cc5053ec799acb048e9a7d0341d7f2d1715633a6e3ee9f7df847bdea6f02bd7"}');
INSERT INTO public.audit VALUES (98, '647ff97c6f1d2377c7f692f96a46a482a0a55e9632f5471d589c807287f704ce', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src91","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d6c641f1374169e018d52edb49fce7d570ae18b5e01477bc521e530dad17a8cc","prev":"5cc5053ec799acb048e9a7d0341d7f2d1715633a6e3ee9f7df847bdea6f02bd7","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":98,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src91","tool":"Bash","ts":1798719103,"hash":"647ff97c6f1d2377c7f692f96a46a482a0a55e9632f5471d589c807287f704ce"}');
INSERT INTO public.audit VALUES (99, '966c245d9dae9b1c8851722d701f0098daefe4849eff2b1f31b46188af4a4606', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src92","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"5cf4d2e7072e648d26c29686f5800d4f68c157ee3fd09c52e46805745802f9d7","prev":"647ff97c6f1d2377c7f692f96a46a482a0a55e9632f5471d589c807287f704ce","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":99,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src92","tool":"Bash","ts":1798719103,"hash":"966c245d9dae9b1c8851722d701f0098daefe4849eff2b1f31b46188af4a4606"}');
INSERT INTO public.audit VALUES (100, '502b0f38aa1eed068ebb4c04a6b14159658e8045a2c2fc2abb30b354d09db42e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src93","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7f25b11500df399f775acdbf57f1f03d19a99611a55d29adc2f9c6e6b531f03b","prev":"966c245d9dae9b1c8851722d701f0098daefe4849eff2b1f31b46188af4a4606","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":100,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src93","tool":"Bash","ts":1798719103,"hash":"502b0f38aa1eed068ebb4c04a6b14159658e8045a2c2fc2abb30b354d09db42e"}');
INSERT INTO public.audit VALUES (101, '70a5acb988be4aa569a03accdeac8141720ee21e695a32f2e8d1c71a86246568', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src94","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"85d58245ab60b4785b1b8b157c5926fed48481bf17a9d58f7217b59063c04c1e","prev":"502b0f38aa1eed068ebb4c04a6b14159658e8045a2c2fc2abb30b354d09db42e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":101,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src94","tool":"Bash","ts":1798719103,"hash":"70a5acb988be4aa569a03accdeac8141720ee21e695a32f2e8d1c71a86246568"}');
INSERT INTO public.audit VALUES (102, '4c4174da69ee98894c0dfca31abddb81eacb89821386d9ffea7e88a18beac23b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src95","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b56245d2bd9bec8e7565a22c9b2f09a4b66690a88002bb2930ed090ef70705b1","prev":"70a5acb988be4aa569a03accdeac8141720ee21e695a32f2e8d1c71a86246568","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":102,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src95","tool":"Bash","ts":1798719103,"hash":"4c4174da69ee98894c0dfca31abddb81eacb89821386d9ffea7e88a18beac23b"}');
INSERT INTO public.audit VALUES (103, 'ec323d5382cbb7882f6fc877aa6c8411ffba220d6e7e005ea0f111b814dfe72d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src96","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c69b72a17cccec16077f9dedb70e435fd915f97f299c22589ce9c5729c1bf572","prev":"4c4174da69ee98894c0dfca31abddb81eacb89821386d9ffea7e88a18beac23b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":103,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src96","tool":"Bash","ts":1798719103,"hash":"ec323d5382cbb7882f6fc877aa6c8411ffba220d6e7e005ea0f111b814dfe72d"}');
INSERT INTO public.audit VALUES (104, 'dbe6f3b3893bb5fe117b244f6333cfa2c369d2c47bb3d68c3a9530d6248b92f0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src97","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7788f47a6db0d358ccb8e8455cd8c709d98c8a00667f11e8b59af18210eee5cd","prev":"ec323d5382cbb7882f6fc877aa6c8411ffba220d6e7e005ea0f111b814dfe72d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":104,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src97","tool":"Bash","ts":1798719103,"hash":"dbe6f3b3893bb5fe117b244f6333cfa2c369d2c47bb3d68c3a9530d6248b92f0"}');
INSERT INTO public.audit VALUES (105, 'f80f7b6a30c7b46dcf715d5d665f7fb08db1751a40ddbb90fc5ce03d4624d20d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src98","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dc3b9da9b834a8daa28cde2f19caa0c358e5710bd35e6b46b5a970ac875c7b19","prev":"dbe6f3b3893bb5fe117b244f6333cfa2c369d2c47bb3d68c3a9530d6248b92f0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":105,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src98","tool":"Bash","ts":1798719103,"hash":"f80f7b6a30c7b46dcf715d5d665f7fb08db1751a40ddbb90fc5ce03d4624d20d"}');
INSERT INTO public.audit VALUES (106, '9e1ad67b06c5ca98320f5634106d488f313ad8af31fcf608e875c0c29ec8b64f', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src99","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"74f218bbf027f106577e6598ade7a696853c294c359b74bb8ed74b532b0fc254","prev":"f80f7b6a30c7b46dcf715d5d665f7fb08db1751a40ddbb90fc5ce03d4624d20d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":106,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src99","tool":"Bash","ts":1798719103,"hash":"9e1ad67b06c5ca98320f5634106d488f313ad8af31fcf608e875c0c29ec8b64f"}');
INSERT INTO public.audit VALUES (107, '9e6e067aa609459af948385d2febded5e9d91d392419a17e8177d8140f6f3d55', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src100","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"18258effe32ae7463fc60952ce6d18427749c53d11e2ffda0712f6bb832dea0d","prev":"9e1ad67b06c5ca98320f5634106d488f313ad8af31fcf608e875c0c29ec8b64f","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":107,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src100","tool":"Bash","ts":1798719103,"hash":"9e6e067aa609459af948385d2febded5e9d91d392419a17e8177d8140f6f3d55"}');
INSERT INTO public.audit VALUES (108, '4881d51b560134c37868ccf8fdf701e158b691cf1d036c4b109812609a203b16', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src101","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f55fc4f58437f9fd0312f6864c0e21ce7b0fcdde48c13a938240855091020e46","prev":"9e6e067aa609459af948385d2febded5e9d91d392419a17e8177d8140f6f3d55","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":108,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src101","tool":"Bash","ts":1798719103,"hash":"4881d51b560134c37868ccf8fdf701e158b691cf1d036c4b109812609a203b16"}');
INSERT INTO public.audit VALUES (109, '7482f362896b6c7a13c0252c631d48fd778e3ab184658b742a60991ae11b6bfd', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src102","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"20c6ae4a8d29ee25d23f22660e6466d0a73027e66a6dd2dff2ce525abfb3fb81","prev":"4881d51b560134c37868ccf8fdf701e158b691cf1d036c4b109812609a203b16","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":109,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src102","tool":"Bash","ts":1798719103,"hash":"7482f362896b6c7a13c0252c631d48fd778e3ab184658b742a60991ae11b6bfd"}');
INSERT INTO public.audit VALUES (110, '2d041059a50e6390935424bb32f49acdbe57f6c609f1ed33dc58a1b594c49c4c', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src103","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"31ad1e7c23e8f280ebd563c7e31dbb47013641746ba7e0b3a67f3470c316489d","prev":"7482f362896b6c7a13c0252c631d48fd778e3ab184658b742a60991ae11b6bfd","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":110,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src103","tool":"Bash","ts":1798719103,"hash":"2d041059a50e6390935424bb32f49acdbe57f6c609f1ed33dc58a1b594c49c4c"}');
INSERT INTO public.audit VALUES (111, 'bd4517cb4a9aa0c14b2a41fa497028232bedda976727fb9cc07b869f58562bd6', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src104","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3e7460be2f2719e0447e35f5e9ff5b8d65a3ebea1fe58e343adadf81ce3aece2","prev":"2d041059a50e6390935424bb32f49acdbe57f6c609f1ed33dc58a1b594c49c4c","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":111,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src104","tool":"Bash","ts":1798719103,"hash":"bd4517cb4a9aa0c14b2a41fa497028232bedda976727fb9cc07b869f58562bd6"}');
INSERT INTO public.audit VALUES (112, '973a9916b39c8366da340fff35cb61de5d33f9416f3b615e2fd45366fb26b5e5', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src105","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d35eb2302dfe740829ab3f685e1a5d425c16fc7e17214a6c4447203737d087a9","prev":"bd4517cb4a9aa0c14b2a41fa497028232bedda976727fb9cc07b869f58562bd6","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":112,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src105","tool":"Bash","ts":1798719103,"hash":"973a9916b39c8366da340fff35cb61de5d33f9416f3b615e2fd45366fb26b5e5"}');
INSERT INTO public.audit VALUES (113, '407d645939634ff36a4cb909c89f9f14442d4044982f421c4a7e4ba9dad6cfc4', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src106","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cc49860a5e9b560a08f03c639f2113018f2d0a72818208ef50d42163e9daca81","prev":"973a9916b39c8366da340fff35cb61de5d33f9416f3b615e2fd45366fb26b5e5","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":113,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src106","tool":"Bash","ts":1798719103,"hash":"407d645939634ff36a4cb909c89f9f14442d4044982f421c4a7e4ba9dad6cfc4"}');
INSERT INTO public.audit VALUES (114, '4a737b1e32c4719b1fa7b968d7af90cddeff3c068c64c1e4fa390ad6285af953', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src107","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"14abeeb86cbf5d94afcb27ebf5ac364ebe605a3b6a646fb746c06dc1a7a9caca","prev":"407d645939634ff36a4cb909c89f9f14442d4044982f421c4a7e4ba9dad6cfc4","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":114,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src107","tool":"Bash","ts":1798719103,"hash":"4a737b1e32c4719b1fa7b968d7af90cddeff3c068c64c1e4fa390ad6285af953"}');
INSERT INTO public.audit VALUES (115, '70e8965afbab372f5ad308e7fdfa41bada495c1ecd6b844dcfaf11a0991addc7', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src108","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4455cb8210037d7b8aa20bdcf83ff9b8de5d1e056a57ffd9bdc21e971c765593","prev":"4a737b1e32c4719b1fa7b968d7af90cddeff3c068c64c1e4fa390ad6285af953","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":115,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src108","tool":"Bash","ts":1798719103,"hash":"70e8965afbab372f5ad308e7fdfa41bada495c1ecd6b844dcfaf11a0991addc7"}');
INSERT INTO public.audit VALUES (116, '786027c38dbd3f3471d09564d2b140d57ef17d3a891b18a1829aef33eeb1e3a5', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src109","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"81e38a40960073904c20b8c06f3e87f4d6c4606880528cdfc70eca61a4307b4a","prev":"70e8965afbab372f5ad308e7fdfa41bada495c1ecd6b844dcfaf11a0991addc7","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":116,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src109","tool":"Bash","ts":1798719103,"hash":"786027c38dbd3f3471d09564d2b140d57ef17d3a891b18a1829aef33eeb1e3a5"}');
INSERT INTO public.audit VALUES (117, '74918f7f55c2d9ec911472fc3c1e5fda647a7daaf8e0801b6da78ff7f01f2ce1', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src110","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"410bd703735070bb056c5097ac8a664d737bb3f25733ed6edfb77b503ebfd236","prev":"786027c38dbd3f3471d09564d2b140d57ef17d3a891b18a1829aef33eeb1e3a5","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":117,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src110","tool":"Bash","ts":1798719103,"hash":"74918f7f55c2d9ec911472fc3c1e5fda647a7daaf8e0801b6da78ff7f01f2ce1"}');
INSERT INTO public.audit VALUES (118, 'e7059433f1e89d4da6fd471f4176ea07ef7a9fcd48c309920b475b113e03b0ed', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src111","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2ca2793bd35cf2e41d9ef5ed93d4eb91384a90816e9fc277530343e6938c7b84","prev":"74918f7f55c2d9ec911472fc3c1e5fda647a7daaf8e0801b6da78ff7f01f2ce1","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":118,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src111","tool":"Bash","ts":1798719103,"hash":"e7059433f1e89d4da6fd471f4176ea07ef7a9fcd48c309920b475b113e03b0ed"}');
INSERT INTO public.audit VALUES (151, 'c2a9e9940f6290f1e2f3c6ac65c99d34846228c9a387b8782a5170e6b1d43e79', '', true, '{"decision":"allow","deployment":"sample","event":"joined","operator":"laptop","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"dd73cbd716934fc1640c8507d9f4848a83e5596357e4b653c8d49c99e1ac5a76","role":null,"seq":151,"source":"gate","summary":"laptop has left","tool":"agentboard:joined","ts":1798719103,"hash":"c2a9e9940f6290f1e2f3c6ac65c99d34846228c9a387b8782a5170e6b1d43e79"}');
INSERT INTO public.audit VALUES (119, '0ae1827c1413e013d42f6f9e9944c87cc98454443d39711d09e7d8a03e4f2a26', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src112","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ec9e579568d7e071d23193910bf002f33aae3864cfea5ed71592eb9dc22119c8","prev":"e7059433f1e89d4da6fd471f4176ea07ef7a9fcd48c309920b475b113e03b0ed","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":119,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src112","tool":"Bash","ts":1798719103,"hash":"0ae1827c1413e013d42f6f9e9944c87cc98454443d39711d09e7d8a03e4f2a26"}');
INSERT INTO public.audit VALUES (120, '8e05097933ff58ad9cf76575f41a349d4c821032bc9be7239469a7f3bd8affdb', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src113","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"91cf1f79d703d17a69d4bd02956183c45bd6c4b40d1255eff40280ab9883fc7f","prev":"0ae1827c1413e013d42f6f9e9944c87cc98454443d39711d09e7d8a03e4f2a26","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":120,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src113","tool":"Bash","ts":1798719103,"hash":"8e05097933ff58ad9cf76575f41a349d4c821032bc9be7239469a7f3bd8affdb"}');
INSERT INTO public.audit VALUES (121, '70e9b8fdf8ffd75da77b60da268094ff07f14e2ab4a48df8885a33a9420f9e63', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src114","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"534dd182ea3b29e84a472eff98991cf6c99b2a7aa64672b7dc73dac5eb348c97","prev":"8e05097933ff58ad9cf76575f41a349d4c821032bc9be7239469a7f3bd8affdb","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":121,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src114","tool":"Bash","ts":1798719103,"hash":"70e9b8fdf8ffd75da77b60da268094ff07f14e2ab4a48df8885a33a9420f9e63"}');
INSERT INTO public.audit VALUES (122, 'ca354c1ca78e2aa84e06514a77fa279ea8587a4b6bd724175f246c8951479c2e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src115","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"70c0473024f1a31f76513e1dc8ca8a0d266c1d5a9f8e13f9e1b94c2a65c1f986","prev":"70e9b8fdf8ffd75da77b60da268094ff07f14e2ab4a48df8885a33a9420f9e63","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":122,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src115","tool":"Bash","ts":1798719103,"hash":"ca354c1ca78e2aa84e06514a77fa279ea8587a4b6bd724175f246c8951479c2e"}');
INSERT INTO public.audit VALUES (123, 'ed4b9d221396161d97c247cb9c5ad4aaccd34c4577dfd0864f152a1b8c0aafb6', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src116","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d3143c0987f590e27cdfc62582ced592106817ca018426260c6fcb2d45e49034","prev":"ca354c1ca78e2aa84e06514a77fa279ea8587a4b6bd724175f246c8951479c2e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":123,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src116","tool":"Bash","ts":1798719103,"hash":"ed4b9d221396161d97c247cb9c5ad4aaccd34c4577dfd0864f152a1b8c0aafb6"}');
INSERT INTO public.audit VALUES (124, '1f797750a0bbaf581b8a1038828d7d012d9c859762fc0987bb287b01d4b1f187', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src117","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"83de88236d06d3d0c22f7586254dae6af4937059ed6698003d11cd6cd77479ff","prev":"ed4b9d221396161d97c247cb9c5ad4aaccd34c4577dfd0864f152a1b8c0aafb6","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":124,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src117","tool":"Bash","ts":1798719103,"hash":"1f797750a0bbaf581b8a1038828d7d012d9c859762fc0987bb287b01d4b1f187"}');
INSERT INTO public.audit VALUES (125, '87cd333d098bcdc21c173fa748ea8536d6245eb998d0c23c438837eca9f80f22', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src118","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"5b78d87cf5e8700d7bc08fb9f21a467ade81e32def924b2e03d15668b20d046b","prev":"1f797750a0bbaf581b8a1038828d7d012d9c859762fc0987bb287b01d4b1f187","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":125,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src118","tool":"Bash","ts":1798719103,"hash":"87cd333d098bcdc21c173fa748ea8536d6245eb998d0c23c438837eca9f80f22"}');
INSERT INTO public.audit VALUES (126, 'e37ff70b1acde949a4b53634dcd3c96ecf8e95e2aa3c6228d2021ef2a51c55b8', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src119","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"fb2a9c5403e6cfff5514111178d6ef9c26b174e81b42e23c08dc11aecb6d796d","prev":"87cd333d098bcdc21c173fa748ea8536d6245eb998d0c23c438837eca9f80f22","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":126,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src119","tool":"Bash","ts":1798719103,"hash":"e37ff70b1acde949a4b53634dcd3c96ecf8e95e2aa3c6228d2021ef2a51c55b8"}');
INSERT INTO public.audit VALUES (127, '4a76a16ede96e9aa1e3b90b1dc4be538b30b7f7c1d96852624dd0abe393dd075', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src120","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a5fa377f75299756e35bb8576fe6976266d289fc1bb40fb4dd891158b39aaa6f","prev":"e37ff70b1acde949a4b53634dcd3c96ecf8e95e2aa3c6228d2021ef2a51c55b8","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":127,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src120","tool":"Bash","ts":1798719103,"hash":"4a76a16ede96e9aa1e3b90b1dc4be538b30b7f7c1d96852624dd0abe393dd075"}');
INSERT INTO public.audit VALUES (128, '05b67f5e98076fec87efeff9eff321dc0c0aa2680a380380a816c788afd1409f', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src121","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"249dff56647991a93d799286cd935161b5da23ae1f02204f1d0754c6a310a548","prev":"4a76a16ede96e9aa1e3b90b1dc4be538b30b7f7c1d96852624dd0abe393dd075","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":128,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src121","tool":"Bash","ts":1798719103,"hash":"05b67f5e98076fec87efeff9eff321dc0c0aa2680a380380a816c788afd1409f"}');
INSERT INTO public.audit VALUES (4, '80a3927013056f7d044da6a07858bcd6a66ac33684fe853a54114481bc67cbac', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:04bd6c0e01457552718b76daaa0d32a0e73fb5a8ca68a10b6a37ef07cb4a607c","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"2c5a67ee600b7087869d73882856fd13d5e8716788ca101741091a8838a1ddbd","role":null,"rule":"programs/shipit.yaml","seq":4,"source":"gate","summary":"programs/shipit.yaml is in force","tool":"agentboard:policy","ts":1798719102,"hash":"80a3927013056f7d044da6a07858bcd6a66ac33684fe853a54114481bc67cbac"}');
INSERT INTO public.audit VALUES (129, '3ddd631dc38f23338f60c11349d2eee12db368ddf9c1e02a498e1bc8e139e54d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src122","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d2dd02ba3d7dbb53ef21a023d5c0b5c413d819fe2f8ecbf6d5d36ad1076c1e7f","prev":"05b67f5e98076fec87efeff9eff321dc0c0aa2680a380380a816c788afd1409f","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":129,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src122","tool":"Bash","ts":1798719103,"hash":"3ddd631dc38f23338f60c11349d2eee12db368ddf9c1e02a498e1bc8e139e54d"}');
INSERT INTO public.audit VALUES (130, '765bb961a8546209d263a2ea05590c9bfdfb62a1bbfe3bf86d7902b1b0d9e441', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src123","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6aa40d8dc44521e5acbc5c88436d08d73412c5fd34065e46035eee140ed36fa7","prev":"3ddd631dc38f23338f60c11349d2eee12db368ddf9c1e02a498e1bc8e139e54d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":130,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src123","tool":"Bash","ts":1798719103,"hash":"765bb961a8546209d263a2ea05590c9bfdfb62a1bbfe3bf86d7902b1b0d9e441"}');
INSERT INTO public.audit VALUES (131, '4aee48a405083fc294911a3fa05d49e50e8ec6ad4730aa65afaf6d2e26926623', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src124","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6bf105799d4b3d9638b16b1ed82ee52a07f7bf66fb4e9f6f1f54e794a9a1eee1","prev":"765bb961a8546209d263a2ea05590c9bfdfb62a1bbfe3bf86d7902b1b0d9e441","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":131,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src124","tool":"Bash","ts":1798719103,"hash":"4aee48a405083fc294911a3fa05d49e50e8ec6ad4730aa65afaf6d2e26926623"}');
INSERT INTO public.audit VALUES (132, '3b51383b63d5f1dfa54982bd90ec2a6bda14818f18d7f70103fb67994942b0dc', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src125","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"279099a374ff7e2377bf825febf92984b8920b5da424ed1875c308e1a7b5ccf8","prev":"4aee48a405083fc294911a3fa05d49e50e8ec6ad4730aa65afaf6d2e26926623","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":132,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src125","tool":"Bash","ts":1798719103,"hash":"3b51383b63d5f1dfa54982bd90ec2a6bda14818f18d7f70103fb67994942b0dc"}');
INSERT INTO public.audit VALUES (133, 'adfb0fd893d3b6676bb6ab0c9a2979bdc7c4827a3f567844fa4c3f70a4c58ba0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src126","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"198180626f9b66e83d53748877dabc167efb31f16960514cca11a19f10f5da9d","prev":"3b51383b63d5f1dfa54982bd90ec2a6bda14818f18d7f70103fb67994942b0dc","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":133,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src126","tool":"Bash","ts":1798719103,"hash":"adfb0fd893d3b6676bb6ab0c9a2979bdc7c4827a3f567844fa4c3f70a4c58ba0"}');
INSERT INTO public.audit VALUES (134, '6b10905ddad8841aa7590c26c5d83e2854b6a55251b7f35eee80021ef0b2aa64', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src127","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a27f020efdde451989c298a0cbcfd5a813346512c5cdd5ebf6edec0f75a4e998","prev":"adfb0fd893d3b6676bb6ab0c9a2979bdc7c4827a3f567844fa4c3f70a4c58ba0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":134,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src127","tool":"Bash","ts":1798719103,"hash":"6b10905ddad8841aa7590c26c5d83e2854b6a55251b7f35eee80021ef0b2aa64"}');
INSERT INTO public.audit VALUES (135, 'c5bfdd70fcfbef86279364dacd6be2b0aabd68ef24571f8b6efe5e63b885c05b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src128","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"98c814881bfb8d18403a0ce785579ccd6d8e8ad654e12063e08759dda9a96a88","prev":"6b10905ddad8841aa7590c26c5d83e2854b6a55251b7f35eee80021ef0b2aa64","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":135,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src128","tool":"Bash","ts":1798719103,"hash":"c5bfdd70fcfbef86279364dacd6be2b0aabd68ef24571f8b6efe5e63b885c05b"}');
INSERT INTO public.audit VALUES (136, 'a169184bcab8d8447787df2eecc8ee2dc41cfb60118cc1fc44e22c78c9f8e06b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src129","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f3a57852cc13ccb58f5cc19cf7a7f734e0f8132e650f4fadae14178965a7fd66","prev":"c5bfdd70fcfbef86279364dacd6be2b0aabd68ef24571f8b6efe5e63b885c05b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":136,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src129","tool":"Bash","ts":1798719103,"hash":"a169184bcab8d8447787df2eecc8ee2dc41cfb60118cc1fc44e22c78c9f8e06b"}');
INSERT INTO public.audit VALUES (137, '5035929a78c8b63b834a341dc5d08b2f3ed4fe27d718166e7b3114380fa2ee7b', 's', true, '{"decision":"deny","deployment":"sample","detail":"terraform apply","effects":["network","exec"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4aaf988733fbdde791dd50a1ed17950a1e6f15a2cc3a9f18087c9e107d476bae","prev":"a169184bcab8d8447787df2eecc8ee2dc41cfb60118cc1fc44e22c78c9f8e06b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"rule 1 of policy.json denies command \"terraform apply\": open a pull request instead","role":null,"rule":"rule 1","seq":137,"sid":"s","source":"policy","summary":"Bash — command=terraform apply","tool":"Bash","ts":1798719103,"hash":"5035929a78c8b63b834a341dc5d08b2f3ed4fe27d718166e7b3114380fa2ee7b"}');
INSERT INTO public.audit VALUES (138, 'ec00193c1b3479091e6b2db6bff57b4f65fb4eadb9d980de06f3137cafa3598a', 's', false, '{"decision":"ask","deployment":"sample","detail":"npm run build","effects":["read","build"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891","prev":"5035929a78c8b63b834a341dc5d08b2f3ed4fe27d718166e7b3114380fa2ee7b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"npm run runs the project''s code","req_id":"l3iJ25oEI_kiybQ8","role":null,"rule":"careful","seq":138,"sid":"s","source":"preset","summary":"Bash — command=npm run build","tool":"Bash","ts":1798719103,"hash":"ec00193c1b3479091e6b2db6bff57b4f65fb4eadb9d980de06f3137cafa3598a"}');
INSERT INTO public.audit VALUES (139, '60d5a9bb1b6397b5ceba0f4d3413293a09d4f36b5100841870cde978ce55ba29', 's', true, '{"decision":"allow","deployment":"sample","detail":"npm run build","effects":["read","build"],"event":"decision","kind":"session","model":"claude-sonnet-4-5","operator":"token","payload_hash":"854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891","prev":"ec00193c1b3479091e6b2db6bff57b4f65fb4eadb9d980de06f3137cafa3598a","project":"/tmp/TestFreezeRelease3886870534/001/project","req_id":"l3iJ25oEI_kiybQ8","role":"operator","seq":139,"sid":"s","source":"operator","summary":"Bash — command=npm run build","tool":"Bash","ts":1798719103,"waited_ms":13,"hash":"60d5a9bb1b6397b5ceba0f4d3413293a09d4f36b5100841870cde978ce55ba29"}');
INSERT INTO public.audit VALUES (140, 'ca2b8d6da5d9d5387aee90bea246edf8abd9c66fa03f397c5fb510edf801a222', '', true, '{"decision":"allow","deployment":"sample","event":"grant","operator":"token","payload_hash":"8d2fe019df0ea7a647db4b40aa673e48b77a8789d0360acc50bafa74dd8c7746","prev":"60d5a9bb1b6397b5ceba0f4d3413293a09d4f36b5100841870cde978ce55ba29","project":"/tmp/TestFreezeRelease3886870534/001/project","role":"operator","rule":"gz4ashwg","seq":140,"source":"gate","summary":"npm run … (read, build), for the scope \"project\"","tool":"agentboard:grant","ts":1798719103,"hash":"ca2b8d6da5d9d5387aee90bea246edf8abd9c66fa03f397c5fb510edf801a222"}');
INSERT INTO public.audit VALUES (141, '886dd4cd705a643932934db8dca16c3439ee35ad7d35cd9a18193b2e99cc2e26', 's', false, '{"decision":"ask","deployment":"sample","detail":"git push","effects":["network","exec"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0","prev":"ca2b8d6da5d9d5387aee90bea246edf8abd9c66fa03f397c5fb510edf801a222","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"git push publishes commits","req_id":"gaaSahobQ2yd-uaL","role":null,"rule":"careful","seq":141,"sid":"s","source":"preset","summary":"Bash — command=git push","tool":"Bash","ts":1798719103,"hash":"886dd4cd705a643932934db8dca16c3439ee35ad7d35cd9a18193b2e99cc2e26"}');
INSERT INTO public.audit VALUES (142, 'dd4de1bb7acd6f35a21c540d3b41f4ba8fd8f5aa9bc56dafe82f9db09340ab94', 's', true, '{"decision":"deny","deployment":"sample","detail":"git push","effects":["network","exec"],"event":"decision","kind":"session","model":"claude-sonnet-4-5","operator":"token","payload_hash":"c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0","prev":"886dd4cd705a643932934db8dca16c3439ee35ad7d35cd9a18193b2e99cc2e26","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"not yet","req_id":"gaaSahobQ2yd-uaL","role":"operator","seq":142,"sid":"s","source":"operator","summary":"Bash — command=git push","tool":"Bash","ts":1798719103,"waited_ms":8,"hash":"dd4de1bb7acd6f35a21c540d3b41f4ba8fd8f5aa9bc56dafe82f9db09340ab94"}');
INSERT INTO public.audit VALUES (143, 'c2dd4fdc56bb91c7e5cf45bc987b58d2b55dfef9e7eeecceec55ce750bcd189d', 'client', false, '{"decision":"pass","deployment":"sample","detail":"/etc/hosts","effects":["read"],"event":"call","kind":"implementer","payload_hash":"804355be10f24310308941251e742c7845dc345fd8befa3df8fb4cee6ce56d30","prev":"dd4de1bb7acd6f35a21c540d3b41f4ba8fd8f5aa9bc56dafe82f9db09340ab94","reason":"it changes nothing","role":null,"rule":"careful","seq":143,"sid":"client","source":"preset","summary":"Read — file_path=/etc/hosts","tool":"Read","ts":1798719103,"hash":"c2dd4fdc56bb91c7e5cf45bc987b58d2b55dfef9e7eeecceec55ce750bcd189d"}');
INSERT INTO public.audit VALUES (144, 'd896c5287e4bd91f06fb409fd38bae0958f18a93f4f41d8665d6d1f8d354ba9f', 'client', true, '{"decision":"allow","deployment":"sample","event":"call","kind":"implementer","payload_hash":"9a2459833a68cadccc54721c416783460466350558616296ce74916faffdb4b3","prev":"c2dd4fdc56bb91c7e5cf45bc987b58d2b55dfef9e7eeecceec55ce750bcd189d","role":null,"rule":"pings","seq":144,"sid":"client","source":"quota","summary":"ping","tool":"ping","ts":1798719103,"hash":"d896c5287e4bd91f06fb409fd38bae0958f18a93f4f41d8665d6d1f8d354ba9f"}');
INSERT INTO public.audit VALUES (145, '5b88c29fe7a6ab3a869cd7e0822bb6ace99528c2c0c63fd6b7f336f1bf29c77c', '', true, '{"decision":"allow","deployment":"sample","detail":"9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"d896c5287e4bd91f06fb409fd38bae0958f18a93f4f41d8665d6d1f8d354ba9f","project":"/tmp/TestFreezeRelease3886870534/001/project","role":null,"seq":145,"source":"gate","summary":"task 9ab5d2ca: Created","tool":"agentboard:task","ts":1798719103,"hash":"5b88c29fe7a6ab3a869cd7e0822bb6ace99528c2c0c63fd6b7f336f1bf29c77c"}');
INSERT INTO public.audit VALUES (146, '170e07b63814389aa67205f6944d30143ba90cb63f273e011e0ab13e9ca2bb8a', '', true, '{"decision":"allow","deployment":"sample","detail":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"5b88c29fe7a6ab3a869cd7e0822bb6ace99528c2c0c63fd6b7f336f1bf29c77c","project":"/tmp/TestFreezeRelease3886870534/001/project","role":null,"seq":146,"source":"gate","summary":"task 31a7b4e9: Created","tool":"agentboard:task","ts":1798719103,"hash":"170e07b63814389aa67205f6944d30143ba90cb63f273e011e0ab13e9ca2bb8a"}');
INSERT INTO public.audit VALUES (147, '66d127454b46d990678f876ffa07daef33bef3a9277f178a036d3c3e7813b07d', '', true, '{"decision":"allow","deployment":"sample","detail":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"170e07b63814389aa67205f6944d30143ba90cb63f273e011e0ab13e9ca2bb8a","project":"/tmp/TestFreezeRelease3886870534/001/project","role":null,"seq":147,"source":"gate","summary":"task 31a7b4e9: Blocked: wait for the version number","tool":"agentboard:task","ts":1798719103,"hash":"66d127454b46d990678f876ffa07daef33bef3a9277f178a036d3c3e7813b07d"}');
INSERT INTO public.audit VALUES (148, '7f8b5134a71db7a55ed87f97f40af8057df7ac14fa09bc4fb10f154be85e4975', '', true, '{"decision":"allow","deployment":"sample","detail":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"66d127454b46d990678f876ffa07daef33bef3a9277f178a036d3c3e7813b07d","project":"/tmp/TestFreezeRelease3886870534/001/project","role":null,"seq":148,"source":"gate","summary":"task 31a7b4e9: Status changed to blocked","tool":"agentboard:task","ts":1798719103,"hash":"7f8b5134a71db7a55ed87f97f40af8057df7ac14fa09bc4fb10f154be85e4975"}');
INSERT INTO public.audit VALUES (149, 'e87e0c71981c595b07edc4753d0683f8e5184338fc5929dbc67b84548e23d2cf', '', true, '{"decision":"allow","deployment":"sample","event":"token","operator":"token","payload_hash":"725e27f975b0a235c609e5b3519f427b1f58b8012ddaea79271eaeebd3ab5b2f","prev":"7f8b5134a71db7a55ed87f97f40af8057df7ac14fa09bc4fb10f154be85e4975","role":"operator","seq":149,"source":"gate","summary":"issued laptop''s agent token (id kzv4pho34hex)","tool":"agentboard:token","ts":1798719103,"hash":"e87e0c71981c595b07edc4753d0683f8e5184338fc5929dbc67b84548e23d2cf"}');
INSERT INTO public.audit VALUES (150, 'dd73cbd716934fc1640c8507d9f4848a83e5596357e4b653c8d49c99e1ac5a76', '', true, '{"decision":"allow","deployment":"sample","detail":"agentboard/gn7kpyro+b14d74f6+AVhnKLlYp8OCMWaP3a/uzfgcXeSCrf2eFuAB20HJI9vo","event":"joined","operator":"laptop","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"e87e0c71981c595b07edc4753d0683f8e5184338fc5929dbc67b84548e23d2cf","role":null,"seq":150,"source":"gate","summary":"laptop has joined","tool":"agentboard:joined","ts":1798719103,"hash":"dd73cbd716934fc1640c8507d9f4848a83e5596357e4b653c8d49c99e1ac5a76"}');
INSERT INTO public.audit VALUES (152, '37346c0208b67957d9c5530f5f157752ec528dd722b33179b1812965f4ebffda', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"oygYFtX1X73964PkmrPNHH+8KtdCBZ83WnoK4pIkc5k= x5dDLjOO5CYNsWUI2PBvTYWEPy7TInqVtuTfSsR8tHU= 7BYJvMoPlfvO1KD+8k6m+4/oV7a7HTo9Da6c/eRkJnM= 6NABTAqeZhplOGOkrvnKMmDGNY/2HTCjKMP2He30Ehc= ewWpv8T+zvGckca4DFVVPlxWQzJlVqciWpRoGqHEiNM=","key":"agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ","note":"agentboard/6zd5ce3j\n151\nSplVjBrD9AKe7QHac59LfoI4nqBKGsOsLpX+OFSc72I=\nentry f417672bb0a9b0402b9f48d24ae3fc5f094f0efddf773063514f8c42be205912\n\n— agentboard/6zd5ce3j S2v6ugDA3CveE+01lLoTL4wIrICFHU6xda/StYt/Ber/UMhMP4Zay3WAmyFibg7f3Af8gtuJ1pPUorfTzJg5cTZzygs=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"c2a9e9940f6290f1e2f3c6ac65c99d34846228c9a387b8782a5170e6b1d43e79","role":null,"seq":152,"source":"gate","summary":"signed up to entry 151","tool":"agentboard:checkpoint","ts":1798719132,"hash":"37346c0208b67957d9c5530f5f157752ec528dd722b33179b1812965f4ebffda"}');
INSERT INTO public.audit VALUES (153, 'c9cbf3402b690f6a25b8d8a23b0b923280ef9ecfa52203fb43b876bcfebe0a44', '', true, '{"decision":"allow","deployment":"sample","event":"token","operator":"token","payload_hash":"725e27f975b0a235c609e5b3519f427b1f58b8012ddaea79271eaeebd3ab5b2f","prev":"37346c0208b67957d9c5530f5f157752ec528dd722b33179b1812965f4ebffda","role":"operator","seq":153,"source":"gate","summary":"issued wall-screen''s viewer token (id dxedcqolyqjj)","tool":"agentboard:token","ts":1798719132,"hash":"c9cbf3402b690f6a25b8d8a23b0b923280ef9ecfa52203fb43b876bcfebe0a44"}');
INSERT INTO public.audit VALUES (154, '7cabc6ab2349ec877fd9b5aa80dd5ace2b0d63b8b555b15efbfae57192c729fe', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"oygYFtX1X73964PkmrPNHH+8KtdCBZ83WnoK4pIkc5k= x5dDLjOO5CYNsWUI2PBvTYWEPy7TInqVtuTfSsR8tHU= APJrmNuYm6J3t+xwbzGOxJbgK/42THin5p/7+7jhh00= w2R1kPHq0q9XdKCKDlrIYYewRK4oQeXQ0kUEQiP8ROc=","key":"agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ","note":"agentboard/6zd5ce3j\n153\nJGYUbFYbcHsJf67zYpCZqLBipVYo1JNekzNqZ+aGllc=\nentry 79e78be5253cee952685c05178856f54ae8b65d03d7bb55178977451336d0590\n\n— agentboard/6zd5ce3j S2v6ur+AQwtpMsmj+npPuwErMx93ybSUjuSnhfgLECOW00gdAuFKb80aTBCiaf77epC3zYG7WlAE2pH2ZtAsYBW3DQU=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"c9cbf3402b690f6a25b8d8a23b0b923280ef9ecfa52203fb43b876bcfebe0a44","role":null,"seq":154,"source":"gate","summary":"signed up to entry 153","tool":"agentboard:checkpoint","ts":1798719132,"hash":"7cabc6ab2349ec877fd9b5aa80dd5ace2b0d63b8b555b15efbfae57192c729fe"}');
INSERT INTO public.audit VALUES (155, 'f71145029c38296a01347d83f8d6120622218b51f2d33e55acea812dfd64e20c', '', true, '{"decision":"allow","deployment":"sample","event":"control","operator":"owner","payload_hash":"0c2aca8226158f935f9bbf3a45b811b3cb875bcc84c1a68c6139f0ab1f5076f7","prev":"7cabc6ab2349ec877fd9b5aa80dd5ace2b0d63b8b555b15efbfae57192c729fe","role":"operator","seq":155,"source":"gate","summary":"the broker was stopped","tool":"agentboard:control","ts":1798719132,"hash":"f71145029c38296a01347d83f8d6120622218b51f2d33e55acea812dfd64e20c"}');
INSERT INTO public.audit VALUES (156, '0d336729ecab288ea9ec04eadbfc8ea7dbfa0a64650d165937a6d3d9a9451a83', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"oygYFtX1X73964PkmrPNHH+8KtdCBZ83WnoK4pIkc5k= x5dDLjOO5CYNsWUI2PBvTYWEPy7TInqVtuTfSsR8tHU= APJrmNuYm6J3t+xwbzGOxJbgK/42THin5p/7+7jhh00= i7nfndXx4Wdc3/zMKvIbQa4KSJcJggB3lgpjp5C1YzA= fB3d8JvioahA2vFV4cDyba4mVZl9DXOyFsjxJEAnrE4=","key":"agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ","note":"agentboard/6zd5ce3j\n155\n6FwCyjteMGAYFhKmb0QltS7k3aWpR9mmZA9kcFyNlfc=\nentry f52ceaffa33cff3a704540ac1da5ee191e03703513832d5624a434fb2c351ef2\n\n— agentboard/6zd5ce3j S2v6uuc1HoaTWtZrZGvi48GIiIxQRahC1TfbOwQgFR+/aH+mdEWJDGKky8CXssEPBNlcT5AaAkV/GPw0rnQ/i4TePAw=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"f71145029c38296a01347d83f8d6120622218b51f2d33e55acea812dfd64e20c","role":null,"seq":156,"source":"gate","summary":"signed up to entry 155","tool":"agentboard:checkpoint","ts":1798719132,"hash":"0d336729ecab288ea9ec04eadbfc8ea7dbfa0a64650d165937a6d3d9a9451a83"}');
INSERT INTO public.audit VALUES (157, '7012fe982840a29e2fe97eeb2070b5c8169c8f6d3d9584da8c15ad9ba959cdd5', '', true, '{"decision":"allow","deployment":"sample","event":"control","operator":"owner","payload_hash":"0c2aca8226158f935f9bbf3a45b811b3cb875bcc84c1a68c6139f0ab1f5076f7","prev":"0d336729ecab288ea9ec04eadbfc8ea7dbfa0a64650d165937a6d3d9a9451a83","role":"operator","seq":157,"source":"gate","summary":"the broker was stopped","tool":"agentboard:control","ts":1798719133,"hash":"7012fe982840a29e2fe97eeb2070b5c8169c8f6d3d9584da8c15ad9ba959cdd5"}');
INSERT INTO public.audit VALUES (158, '899d8401b67a1de487cebf5afd4bfeb882e9d47cbb6bf9792c8fd96b56f75ac8', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"oygYFtX1X73964PkmrPNHH+8KtdCBZ83WnoK4pIkc5k= x5dDLjOO5CYNsWUI2PBvTYWEPy7TInqVtuTfSsR8tHU= APJrmNuYm6J3t+xwbzGOxJbgK/42THin5p/7+7jhh00= JZUdxnFSw5y+uF62/zwXiK+VKd9FVqI/dLCFvgnSyyI= mhgC23gKKWdQpQRLHJqyjgPsupHyLdMNIJHJM6kkrmc=","key":"agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ","note":"agentboard/6zd5ce3j\n157\n/nLb1U9YUeNBKhDPl/IraDGJPjJElYmBrpAQj1NbIFw=\nentry 557449f147420b6672f5cca64e7bf2309715e85b77277c2f0f5e0876a2f567b4\n\n— agentboard/6zd5ce3j S2v6uq2a2ZawJgRryxT71BuFbIaxrlcPCCsVtaW2DGH7Ir/lbEA/QwjoxI1IK9SfW9eGu9I3ysOaLV2RUAuymqU3cA4=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"7012fe982840a29e2fe97eeb2070b5c8169c8f6d3d9584da8c15ad9ba959cdd5","role":null,"seq":158,"source":"gate","summary":"signed up to entry 157","tool":"agentboard:checkpoint","ts":1798719133,"hash":"899d8401b67a1de487cebf5afd4bfeb882e9d47cbb6bf9792c8fd96b56f75ac8"}');
INSERT INTO public.audit VALUES (1, 'd9535e260d1a70402a68e4afdf3ff6c88ec2acf8adeee49fbac9b4fab845685f', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:dff0363bbc023c3e92a3f6d5d8db970f40fe64791e10861728db969690f7aba4","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"GENESIS","role":null,"rule":"config.json","seq":1,"source":"gate","summary":"config.json is in force","tool":"agentboard:policy","ts":1798719102,"hash":"d9535e260d1a70402a68e4afdf3ff6c88ec2acf8adeee49fbac9b4fab845685f"}');
INSERT INTO public.audit VALUES (2, 'edda2028d951daad340c1c911461f221ed41fb0ebe51ddcfd3c57c6de6f398ec', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:0103d990aedd7b355c92e37fbf81888f633f8840d4e6663b52832b5b82ec4de3","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"d9535e260d1a70402a68e4afdf3ff6c88ec2acf8adeee49fbac9b4fab845685f","role":null,"rule":"models.json","seq":2,"source":"gate","summary":"models.json is in force","tool":"agentboard:policy","ts":1798719102,"hash":"edda2028d951daad340c1c911461f221ed41fb0ebe51ddcfd3c57c6de6f398ec"}');
INSERT INTO public.audit VALUES (3, '2c5a67ee600b7087869d73882856fd13d5e8716788ca101741091a8838a1ddbd', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:517b0c643f8b477fd62ae4c1d69da134a316c04787581ae4d71e3d132641d108","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"edda2028d951daad340c1c911461f221ed41fb0ebe51ddcfd3c57c6de6f398ec","role":null,"rule":"policy.json","seq":3,"source":"gate","summary":"policy.json is in force","tool":"agentboard:policy","ts":1798719102,"hash":"2c5a67ee600b7087869d73882856fd13d5e8716788ca101741091a8838a1ddbd"}');
INSERT INTO public.audit VALUES (5, '9f6e6d4b88060d9c8c226e19b07a58e15a15662748f9e9c5a87569647a99135e', '', true, '{"decision":"allow","deployment":"sample","event":"trust","operator":"token","payload_hash":"23c2d9f8a354bbae5c3262669705f13320a46f7c876d826666da9a34870b4ba1","prev":"80a3927013056f7d044da6a07858bcd6a66ac33684fe853a54114481bc67cbac","project":"/tmp/TestFreezeRelease3886870534/001/project","role":"operator","seq":5,"source":"gate","summary":"/tmp/TestFreezeRelease3886870534/001/project/.agentboard with hash d49cc7fc4bbe6d826ab51d2ec50d337a25f0d80ff86d41da2bdaa65e31d100e0","tool":"agentboard:trust","ts":1798719102,"hash":"9f6e6d4b88060d9c8c226e19b07a58e15a15662748f9e9c5a87569647a99135e"}');
INSERT INTO public.audit VALUES (6, '6083414c94529f4e5a3f8c610367d4792d88c7e6db540d86c0b5dc7e3787f9f4', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src0","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"86df12458b639763123f15e3fd3bf670293eb15a2a61c7d04a345931b9828b6e","prev":"9f6e6d4b88060d9c8c226e19b07a58e15a15662748f9e9c5a87569647a99135e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":6,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src0","tool":"Bash","ts":1798719102,"hash":"6083414c94529f4e5a3f8c610367d4792d88c7e6db540d86c0b5dc7e3787f9f4"}');
INSERT INTO public.audit VALUES (7, 'd8d5d466e9cba3d36154ff51af5ef9a767b61da42919edfe2a3b1218c0dbe9cb', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src1","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"67d24fcf907ff4aacedd13860ccd7dafdb7e69dc695fd728e6e478b4c77df2bf","prev":"6083414c94529f4e5a3f8c610367d4792d88c7e6db540d86c0b5dc7e3787f9f4","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":7,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src1","tool":"Bash","ts":1798719102,"hash":"d8d5d466e9cba3d36154ff51af5ef9a767b61da42919edfe2a3b1218c0dbe9cb"}');
INSERT INTO public.audit VALUES (8, '335dfdf05458eec3dda9af9af56f29ace1485c6a6365c782d288a9390685c841', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src2","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f0515005610b7ac09423d766f937cb777b847b71cdd512119d6efccbed2afb96","prev":"d8d5d466e9cba3d36154ff51af5ef9a767b61da42919edfe2a3b1218c0dbe9cb","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":8,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src2","tool":"Bash","ts":1798719102,"hash":"335dfdf05458eec3dda9af9af56f29ace1485c6a6365c782d288a9390685c841"}');
INSERT INTO public.audit VALUES (9, '8bf0be96233a52f6a1fe8dc9c1ac5ffc70f9e8e98ca67452314163df212518e8', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src3","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0f83ac9a950a94f2001692c97d3110b748b29566394f32d578980880e2727c26","prev":"335dfdf05458eec3dda9af9af56f29ace1485c6a6365c782d288a9390685c841","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":9,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src3","tool":"Bash","ts":1798719102,"hash":"8bf0be96233a52f6a1fe8dc9c1ac5ffc70f9e8e98ca67452314163df212518e8"}');
INSERT INTO public.audit VALUES (10, '4f4f82b8ab652e7d8d8b9ff5606c3689e9fb13cd29f45e383062a7a3be41e2fa', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src4","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"e4a5ed0e349e40c9313a682756dd8bfc8617c883d48568e6cb91d2859112d3f8","prev":"8bf0be96233a52f6a1fe8dc9c1ac5ffc70f9e8e98ca67452314163df212518e8","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":10,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src4","tool":"Bash","ts":1798719102,"hash":"4f4f82b8ab652e7d8d8b9ff5606c3689e9fb13cd29f45e383062a7a3be41e2fa"}');
INSERT INTO public.audit VALUES (11, 'f88588ecf07ebc45c4a1a04f0948a8d0217bc08c67595a4781b7a2859c60c89e', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src5","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b997d1bedba3cb1b05227adf90e23692019f2a6f493730cbb9f0ac42cbd1fb39","prev":"4f4f82b8ab652e7d8d8b9ff5606c3689e9fb13cd29f45e383062a7a3be41e2fa","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":11,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src5","tool":"Bash","ts":1798719102,"hash":"f88588ecf07ebc45c4a1a04f0948a8d0217bc08c67595a4781b7a2859c60c89e"}');
INSERT INTO public.audit VALUES (12, 'cf54182e560a552bee70a791b4f978705e80ea79aaf5c2d513760713e137bf59', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src6","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6a81f1ab98f4fe39ec13b8b684b0fde60867ccb73a8dc19b925a053d87be4256","prev":"f88588ecf07ebc45c4a1a04f0948a8d0217bc08c67595a4781b7a2859c60c89e","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":12,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src6","tool":"Bash","ts":1798719102,"hash":"cf54182e560a552bee70a791b4f978705e80ea79aaf5c2d513760713e137bf59"}');
INSERT INTO public.audit VALUES (13, '05fe0fb6fa68075fab20d7bf62b6c4656e0a283723d40abb05cafbabbc4d8c00', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src7","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"de0bd247eb393c618382d3ec0a2b6354955bd99405a4bb8b030c90121b934716","prev":"cf54182e560a552bee70a791b4f978705e80ea79aaf5c2d513760713e137bf59","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":13,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src7","tool":"Bash","ts":1798719102,"hash":"05fe0fb6fa68075fab20d7bf62b6c4656e0a283723d40abb05cafbabbc4d8c00"}');
INSERT INTO public.audit VALUES (14, '607782e33a17ee42d590afa6c6ac6b5c684bff7cf2f95b275120ea7b530e1147', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src8","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"41516f5276855afce4490e921ad48e7b9515310281209ef7e6b057a46b4dda66","prev":"05fe0fb6fa68075fab20d7bf62b6c4656e0a283723d40abb05cafbabbc4d8c00","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":14,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src8","tool":"Bash","ts":1798719102,"hash":"607782e33a17ee42d590afa6c6ac6b5c684bff7cf2f95b275120ea7b530e1147"}');
INSERT INTO public.audit VALUES (15, '22014b4f5c3be258d4616413d99108eda8f5393d27b1c79ade571355a6eed04b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src9","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"8116b89b7bc4f7b970712c2cbefa51d4bacad79ea471fd630746d4c79ead0278","prev":"607782e33a17ee42d590afa6c6ac6b5c684bff7cf2f95b275120ea7b530e1147","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":15,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src9","tool":"Bash","ts":1798719102,"hash":"22014b4f5c3be258d4616413d99108eda8f5393d27b1c79ade571355a6eed04b"}');
INSERT INTO public.audit VALUES (16, '5b090f0b93d3f2848e46538c122e085f78e12f0ce72387111dac7ad8cdf1b33b', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src10","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2d6ca905a44d7732f3747eacf3765abcbb243a6dd313123d4675d763d3b783fd","prev":"22014b4f5c3be258d4616413d99108eda8f5393d27b1c79ade571355a6eed04b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":16,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src10","tool":"Bash","ts":1798719102,"hash":"5b090f0b93d3f2848e46538c122e085f78e12f0ce72387111dac7ad8cdf1b33b"}');
INSERT INTO public.audit VALUES (17, '3fa4c1bb8965088d7914dfe5bc5f90a0035335e79e00ad90a609992b02307d4d', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src11","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2c98ea677e28691991a712114f75a203b09bf1141ee831b3c43a857cf064479a","prev":"5b090f0b93d3f2848e46538c122e085f78e12f0ce72387111dac7ad8cdf1b33b","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":17,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src11","tool":"Bash","ts":1798719102,"hash":"3fa4c1bb8965088d7914dfe5bc5f90a0035335e79e00ad90a609992b02307d4d"}');
INSERT INTO public.audit VALUES (18, '4faed85194d87e13a63ba008dbf8c247455ba510e93f9078f1c08cb47d399718', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src12","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0bef6267d8ec9b0fcdf56c9618ec140c356b932d63451362371efd11665e3ca7","prev":"3fa4c1bb8965088d7914dfe5bc5f90a0035335e79e00ad90a609992b02307d4d","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":18,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src12","tool":"Bash","ts":1798719102,"hash":"4faed85194d87e13a63ba008dbf8c247455ba510e93f9078f1c08cb47d399718"}');
INSERT INTO public.audit VALUES (19, '68bc9ac376c865803044d5e7791322876339c489059b12c6eefde28780dea0b0', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src13","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"27b39fc1c35c27310bfcd19d21990d76f7d5e617a0b8ac72446e8b39c685c98d","prev":"4faed85194d87e13a63ba008dbf8c247455ba510e93f9078f1c08cb47d399718","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":19,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src13","tool":"Bash","ts":1798719102,"hash":"68bc9ac376c865803044d5e7791322876339c489059b12c6eefde28780dea0b0"}');
INSERT INTO public.audit VALUES (20, '8e7486e2a98e41c0752d9c3dabcf2fce598761bd33a23a370cf4c83f24282fd2', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src14","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ae8898dddaaa54384cd11ecd321273c9504febd39eaf33b4faaaee4875a2a8c8","prev":"68bc9ac376c865803044d5e7791322876339c489059b12c6eefde28780dea0b0","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":20,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src14","tool":"Bash","ts":1798719102,"hash":"8e7486e2a98e41c0752d9c3dabcf2fce598761bd33a23a370cf4c83f24282fd2"}');
INSERT INTO public.audit VALUES (21, 'b7fae79232feb2e39352333264e09dcaa2dcd103b294da87f4167e670ef33b3f', 's', false, '{"decision":"allow","deployment":"sample","detail":"grep -rn total src15","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7418c00d4ece935299ca9238e2b70d61e1a21b056af8e3ca6f48912ce1ed2bc9","prev":"8e7486e2a98e41c0752d9c3dabcf2fce598761bd33a23a370cf4c83f24282fd2","project":"/tmp/TestFreezeRelease3886870534/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":21,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src15","tool":"Bash","ts":1798719102,"hash":"b7fae79232feb2e39352333264e09dcaa2dcd103b294da87f4167e670ef33b3f"}');



INSERT INTO public.buckets VALUES ('{"k":{"agent":"client"},"q":"pings"}', 0, 1000000000);









INSERT INTO public.checkpoints VALUES (22);
INSERT INTO public.checkpoints VALUES (152);
INSERT INTO public.checkpoints VALUES (154);
INSERT INTO public.checkpoints VALUES (156);
INSERT INTO public.checkpoints VALUES (158);



INSERT INTO public.codes VALUES ('ad37f7fee922dc35041b37be44f9b5ae435d85f84ef7aabb6a3e835e0a8bd445', 'agentboard serve', '', 1798719402649903);
INSERT INTO public.codes VALUES ('5eeb6a9ce393c2d0e854e3711a70615c03a2beaa58c175965940bde05621edc2', 'agentboard serve', '', 1798719432934870);



INSERT INTO public.credentials VALUES ('eb30511ffecf2b70e82253fdc2398f63533cf013bb7cbf3a4eadc73c2f26cb86', 'token', 1801311132928526, '');






INSERT INTO public.forgotten VALUES (0);



INSERT INTO public.grants VALUES ('gz4ashwg', '/tmp/TestFreezeRelease3886870534/001/project', 'project', '', '{"command":["npm","run"],"effects":["read","build"]}', 'npm run … (read, build)', 'token', 1798719103507640, 0);






INSERT INTO public.machine_entries VALUES ('laptop', 2, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"HHJeGVtm2NNK7lxtCB4/lXk3+JjeZc0gmsbAwhn+S6k=","key":"agentboard/gn7kpyro+b14d74f6+AVhnKLlYp8OCMWaP3a/uzfgcXeSCrf2eFuAB20HJI9vo","note":"agentboard/gn7kpyro\n1\nHHJeGVtm2NNK7lxtCB4/lXk3+JjeZc0gmsbAwhn+S6k=\nentry 293021278238d5b73ec8f8a92d9fc6a570b590960b355f7272336cd3c81805fa\n\n— agentboard/gn7kpyro sU109lK3WL2Ez0bc0nZtbBtL/fV2dFDlsOdiMSIh1jxGqn6wfnjRIYuvpqNG/KIDMOeCBEcmLuGrz/OlxKHx8Iboaws=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"d3e6e2d94b4896cad0bee63bb4f8266c0abc02b6b662cf8e7d2e3b15b1fb4190","role":null,"seq":2,"source":"gate","summary":"signed up to entry 1","tool":"agentboard:checkpoint","ts":1798719103,"hash":"855449ea851fe8365d25e1434bebe86afc36b5a263b0e7ecc4186be37b8b7e54"}');
INSERT INTO public.machine_entries VALUES ('laptop', 3, '{"decision":"allow","deployment":"sample","event":"joined","operator":"token","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"855449ea851fe8365d25e1434bebe86afc36b5a263b0e7ecc4186be37b8b7e54","role":"operator","seq":3,"source":"gate","summary":"joined http://127.0.0.1:35931 as laptop","tool":"agentboard:joined","ts":1798719103,"hash":"2326d40507d124065ef8311bd8b5acc520b4fb47600f0321b0dd5490b066fbae"}');
INSERT INTO public.machine_entries VALUES ('laptop', 4, '{"decision":"allow","deployment":"sample","event":"joined","operator":"token","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"2326d40507d124065ef8311bd8b5acc520b4fb47600f0321b0dd5490b066fbae","role":"operator","seq":4,"source":"gate","summary":"left the team''s server","tool":"agentboard:joined","ts":1798719103,"hash":"2f8f9cad3c0fc137c5b11e20ba8e694c0a341557f85eee5ed9b2ec4896c650d5"}');
INSERT INTO public.machine_entries VALUES ('laptop', 5, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"60SK/E+WoXBCDdZmJ0hbpquO+OFX8FDfXQsYGQAgqtQ=","key":"agentboard/gn7kpyro+b14d74f6+AVhnKLlYp8OCMWaP3a/uzfgcXeSCrf2eFuAB20HJI9vo","note":"agentboard/gn7kpyro\n4\n60SK/E+WoXBCDdZmJ0hbpquO+OFX8FDfXQsYGQAgqtQ=\nentry 0c83b9e8b5092767f6c001567ea58b82e761ed44ae08abeb8007aaf1eb4fb42d\n\n— agentboard/gn7kpyro sU109tGY1hDMAqvGteAosaIEvk1QT18i7gWtmKSbSPwxMLlfHtx3grKlofwssFPY9/m1f3/5YGR6GV8Y8e3+iAFRogs=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"2f8f9cad3c0fc137c5b11e20ba8e694c0a341557f85eee5ed9b2ec4896c650d5","role":null,"seq":5,"source":"gate","summary":"signed up to entry 4","tool":"agentboard:checkpoint","ts":1798719103,"hash":"4ee2b453a4fe80a965f943014f8ebb2df8e64066a2d541914754412f06677a2c"}');



INSERT INTO public.machines VALUES ('laptop', 1798719103786383, 1798719103848535, '0.1.0', '{"size":5,"frontier":["60SK/E+WoXBCDdZmJ0hbpquO+OFX8FDfXQsYGQAgqtQ=","DW/lGziFdCPfHaRhT8ZmiLEYZ8qTySsXA2lKqa6ecL4="],"head":"4ee2b453a4fe80a965f943014f8ebb2df8e64066a2d541914754412f06677a2c","key":"agentboard/gn7kpyro+b14d74f6+AVhnKLlYp8OCMWaP3a/uzfgcXeSCrf2eFuAB20HJI9vo","signed":5,"note":"agentboard/gn7kpyro\n4\n60SK/E+WoXBCDdZmJ0hbpquO+OFX8FDfXQsYGQAgqtQ=\nentry 0c83b9e8b5092767f6c001567ea58b82e761ed44ae08abeb8007aaf1eb4fb42d\n\n— agentboard/gn7kpyro sU109tGY1hDMAqvGteAosaIEvk1QT18i7gWtmKSbSPwxMLlfHtx3grKlofwssFPY9/m1f3/5YGR6GV8Y8e3+iAFRogs=\n"}', 1798719103851178, '');





















INSERT INTO public.requests VALUES ('l3iJ25oEI_kiybQ8', 's', '23340-dnywpgnv61v2', '', 'Bash', '854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891', 'Bash — command=npm run build', 'npm run build', '', 'npm run runs the project''s code', 17, false, '/tmp/TestFreezeRelease3886870534/001/project', '{"project":"/tmp/TestFreezeRelease3886870534/001/project"}', '{"project":"/tmp/TestFreezeRelease3886870534/001/project","rules":[{"command":["npm","run"],"effects":["read","build"]}],"texts":["npm run … (read, build)"]}', false, false, false, 'allow', 'token', '', 'unknown', 1798719103494041, 1798719403494041, 1798719103507640, 1798719103515409, 'null', '', false, '', false);
INSERT INTO public.requests VALUES ('gaaSahobQ2yd-uaL', 's', '23344-dnywpgocrjth', '', 'Bash', 'c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0', 'Bash — command=git push', 'git push', '', 'git push publishes commits', 40, false, '/tmp/TestFreezeRelease3886870534/001/project', '{"project":"/tmp/TestFreezeRelease3886870534/001/project"}', '{"project":"/tmp/TestFreezeRelease3886870534/001/project","rules":[{"command":["git","push"],"exact":true,"effects":["network","exec"],"dirs":["./"]}],"texts":["git push (network, exec)"]}', false, false, false, 'deny', 'token', 'not yet', '', 1798719103524054, 1798719403524054, 1798719103532577, 0, 'null', '', false, '', false);






INSERT INTO public.rule_files VALUES ('config.json', 'sha256:dff0363bbc023c3e92a3f6d5d8db970f40fe64791e10861728db969690f7aba4');
INSERT INTO public.rule_files VALUES ('models.json', 'sha256:0103d990aedd7b355c92e37fbf81888f633f8840d4e6663b52832b5b82ec4de3');
INSERT INTO public.rule_files VALUES ('policy.json', 'sha256:517b0c643f8b477fd62ae4c1d69da134a316c04787581ae4d71e3d132641d108');
INSERT INTO public.rule_files VALUES ('programs/shipit.yaml', 'sha256:04bd6c0e01457552718b76daaa0d32a0e73fb5a8ca68a10b6a37ef07cb4a607c');






INSERT INTO public.signing_key VALUES ('PRIVATE+KEY+agentboard/6zd5ce3j+4b6bfaba+AQFLeMKRQHgwf+ngVh9wEZ+h7QzzGgP/1hDPWAxCNSHg
agentboard/6zd5ce3j+4b6bfaba+AZDdjgHToGm2BxWiuVgAk2YJOjcecYhk6l0KR6dGN0aZ
');



INSERT INTO public.spending VALUES ('{"k":{"agent":"client"},"q":"pings"}', 1798719103547729, 1000000000, '', true);






INSERT INTO public.task_events VALUES (1, '9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa', '/tmp/TestFreezeRelease3886870534/001/project', '', '{"seq":0,"at":"2026-12-31T12:11:43.576411Z","card_id":"9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa","message":"Created","by":"token"}');
INSERT INTO public.task_events VALUES (2, '31a7b4e9-f902-47ad-913f-f52bd43d0e79', '/tmp/TestFreezeRelease3886870534/001/project', '', '{"seq":0,"at":"2026-12-31T12:11:43.608945Z","card_id":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","message":"Created","by":"token"}');
INSERT INTO public.task_events VALUES (3, '31a7b4e9-f902-47ad-913f-f52bd43d0e79', '/tmp/TestFreezeRelease3886870534/001/project', '', '{"seq":0,"at":"2026-12-31T12:11:43.6502Z","card_id":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","message":"Blocked: wait for the version number","by":"token"}');
INSERT INTO public.task_events VALUES (4, '31a7b4e9-f902-47ad-913f-f52bd43d0e79', '/tmp/TestFreezeRelease3886870534/001/project', '', '{"seq":0,"at":"2026-12-31T12:11:43.6502Z","card_id":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","message":"Status changed to blocked","by":"token"}');






INSERT INTO public.task_needs VALUES ('31a7b4e9-f902-47ad-913f-f52bd43d0e79', '9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa');






INSERT INTO public.tasks VALUES ('9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa', '/tmp/TestFreezeRelease3886870534/001/project', 1798719103576411, 'inbox', 3, true, false, false, 0, '{"id":"9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa","title":"Round the totals","goal":"Round the totals","status":"inbox","priority":"HIGH","owner_role":null,"blocked_reason":null,"blocked_at":null,"created_at":"2026-12-31T12:11:43.576411Z","updated_at":"2026-12-31T12:11:43.576411Z","depends_on":[],"acceptance_criteria":["Totals have two decimals"],"context_refs":[],"outputs":{},"history":["[token] Created"],"agent_profile":null,"agent_profile_source":null,"worktree_branch":null,"worktree_base_commit":null,"rework_iteration":0,"revision_requests":[],"project":"/tmp/TestFreezeRelease3886870534/001/project","checks":[{"command":"make test","proposed":false}],"summary":"","paused":false,"cost_eur":0,"target_branch":null,"worktree_path":null,"commit":null,"landed_commit":null,"schedule":{"version":0}}', false);
INSERT INTO public.tasks VALUES ('31a7b4e9-f902-47ad-913f-f52bd43d0e79', '/tmp/TestFreezeRelease3886870534/001/project', 1798719103608945, 'blocked', 2, false, false, true, 0, '{"id":"31a7b4e9-f902-47ad-913f-f52bd43d0e79","title":"Write the changelog","goal":"Write the changelog","status":"blocked","priority":"MEDIUM","owner_role":null,"blocked_reason":"wait for the version number","blocked_at":"2026-12-31T12:11:43.6502Z","created_at":"2026-12-31T12:11:43.608945Z","updated_at":"2026-12-31T12:11:43.6502Z","depends_on":["9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa"],"acceptance_criteria":[],"context_refs":[],"outputs":{},"history":["[token] Created","[token] Blocked: wait for the version number","[token] Status changed to blocked"],"agent_profile":null,"agent_profile_source":null,"worktree_branch":null,"worktree_base_commit":null,"rework_iteration":0,"revision_requests":[],"project":"/tmp/TestFreezeRelease3886870534/001/project","checks":[],"summary":"","paused":false,"cost_eur":0,"target_branch":null,"worktree_path":null,"commit":null,"landed_commit":null,"schedule":{"unmet":["9ab5d2ca-6e65-48bb-9c0a-fcd23f5851aa"],"version":0,"held":true}}', false);






INSERT INTO public.tokens VALUES ('kzv4pho34hex', '5d9bf5d34351a45acd5381f3d4b0dbcd086c785097348fe7cea368edcdfedff7', 'laptop', 'agent', '', '[]', 'token', 1798719103742252, 0);
INSERT INTO public.tokens VALUES ('dxedcqolyqjj', '9a736c74ce0d57bf522af866fdacb2d0626c39f8e96ba199800a6e0d9ce439e1', 'wall-screen', 'viewer', '', '[]', 'token', 1798719132739754, 0);



INSERT INTO public.totals VALUES (2, 2, 0, 0, 0, 0);



INSERT INTO public.trusts VALUES ('/tmp/TestFreezeRelease3886870534/001/project', '/tmp/TestFreezeRelease3886870534/001/project/.agentboard', 'd49cc7fc4bbe6d826ab51d2ec50d337a25f0d80ff86d41da2bdaa65e31d100e0', '{"policy.json":"{\"rules\": [{\"command\": \"make\", \"decision\": \"allow\"}]}"}', 'token', 1798719102698589);



INSERT INTO public.turn VALUES (8, 1);












ALTER TABLE ONLY public.accruals
    ADD CONSTRAINT accruals_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_id_key UNIQUE (id);



ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (sid);



ALTER TABLE ONLY public.answers
    ADD CONSTRAINT answers_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY public.buckets
    ADD CONSTRAINT buckets_pkey PRIMARY KEY (bucket);



ALTER TABLE ONLY public.charters
    ADD CONSTRAINT charters_pkey PRIMARY KEY (hash);



ALTER TABLE ONLY public.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY public.codes
    ADD CONSTRAINT codes_pkey PRIMARY KEY (hash);



ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT credentials_pkey PRIMARY KEY (hash);



ALTER TABLE ONLY public.enlistments
    ADD CONSTRAINT enlistments_pkey PRIMARY KEY (worker);



ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.ingested
    ADD CONSTRAINT ingested_pkey PRIMARY KEY (name);



ALTER TABLE ONLY public.machine_entries
    ADD CONSTRAINT machine_entries_pkey PRIMARY KEY (machine, seq);



ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (name);



ALTER TABLE ONLY public.obeyed
    ADD CONSTRAINT obeyed_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.payloads
    ADD CONSTRAINT payloads_pkey PRIMARY KEY (request_id);



ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (tool);



ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.rule_files
    ADD CONSTRAINT rule_files_pkey PRIMARY KEY (name);



ALTER TABLE ONLY public.secret_readers
    ADD CONSTRAINT secret_readers_pkey PRIMARY KEY (session);



ALTER TABLE ONLY public.switches
    ADD CONSTRAINT switches_pkey PRIMARY KEY (name);



ALTER TABLE ONLY public.task_events
    ADD CONSTRAINT task_events_pkey PRIMARY KEY (seq);



ALTER TABLE ONLY public.task_files
    ADD CONSTRAINT task_files_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.task_needs
    ADD CONSTRAINT task_needs_pkey PRIMARY KEY (task, needs);



ALTER TABLE ONLY public.task_runs
    ADD CONSTRAINT task_runs_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.team_holds
    ADD CONSTRAINT team_holds_pkey PRIMARY KEY (sid);



ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);



ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);



ALTER TABLE ONLY public.trusts
    ADD CONSTRAINT trusts_pkey PRIMARY KEY (project);



ALTER TABLE ONLY public.usage
    ADD CONSTRAINT usage_pkey PRIMARY KEY (sid);



ALTER TABLE ONLY public.waits
    ADD CONSTRAINT waits_pkey PRIMARY KEY (request);



ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_hash_key UNIQUE (hash);



ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);



CREATE INDEX agents_by_parent ON public.agents USING btree (parent_sid);



CREATE INDEX answers_by_age ON public.answers USING btree (created);



CREATE INDEX audit_by_agent ON public.audit USING btree (sid, seq);



CREATE INDEX changes_by_agent ON public.changes USING btree (sid, at);



CREATE INDEX claimable_tasks ON public.tasks USING btree (project, status, priority DESC, created, not_before, approved, planning) WHERE claimable;



CREATE INDEX delayed_tasks ON public.tasks USING btree (not_before) WHERE (claimable AND (not_before > 0));



CREATE INDEX events_by_project ON public.task_events USING btree (project, seq);



CREATE INDEX events_by_task ON public.task_events USING btree (task, seq);



CREATE INDEX files_by_task ON public.task_files USING btree (task, at);



CREATE INDEX folder_holders ON public.tasks USING btree (project) WHERE holds_folder;



CREATE INDEX grants_by_project ON public.grants USING btree (project, sid);



CREATE INDEX live_agents ON public.agents USING btree (pid) WHERE (state <> 'finished'::text);



CREATE INDEX notable_entries ON public.audit USING btree (seq) WHERE notable;



CREATE INDEX open_requests ON public.requests USING btree (sid) WHERE open;



CREATE UNIQUE INDEX open_runs ON public.task_runs USING btree (task) WHERE open;



CREATE INDEX orders_by_machine ON public.orders USING btree (machine, place);



CREATE INDEX requests_by_agent ON public.requests USING btree (sid, ticket);



CREATE INDEX requests_by_settled ON public.requests USING btree (settled, created);



CREATE INDEX responses_by_agent ON public.responses USING btree (sid);



CREATE INDEX resting_agents ON public.agents USING btree (last_activity) WHERE (state <> 'working'::text);



CREATE INDEX runs_by_task ON public.task_runs USING btree (task, started);



CREATE INDEX spending_by_bucket ON public.spending USING btree (bucket, at, counted, amount);



CREATE INDEX spending_by_request ON public.spending USING btree (request) WHERE (request <> ''::text);



CREATE INDEX task_dependants ON public.task_needs USING btree (needs);



CREATE INDEX tasks_by_status ON public.tasks USING btree (project, status, created);



CREATE INDEX unreviewed_agents ON public.agents USING btree (id) WHERE (unreviewed > 0);



CREATE INDEX working_agents ON public.agents USING btree (admitted, id) WHERE (state = 'working'::text);



CREATE TRIGGER agent_added AFTER INSERT ON public.agents FOR EACH ROW EXECUTE FUNCTION public.count_agent();



CREATE TRIGGER agent_changed AFTER UPDATE ON public.agents FOR EACH ROW WHEN (((new.state <> old.state) OR (new.verdict <> old.verdict) OR (new.unreviewed <> old.unreviewed))) EXECUTE FUNCTION public.count_agent();



CREATE TRIGGER spending_changed AFTER INSERT OR DELETE OR UPDATE OF counted ON public.spending FOR EACH ROW EXECUTE FUNCTION public.count_spending();



CREATE TRIGGER usage_saved AFTER INSERT OR UPDATE ON public.usage FOR EACH ROW EXECUTE FUNCTION public.count_usage();




