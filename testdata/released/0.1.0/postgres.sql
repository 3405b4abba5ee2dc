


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
    fork text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    removed boolean DEFAULT false NOT NULL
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






INSERT INTO public.agents VALUES ('s', 1, 'claude-code', '', '', 1798742594129586, 0, '', '/tmp/TestFreezeRelease2538439164/001/project', 'main', '', 'session', '', '', 'claude-sonnet-4-5', 'Fix the rounding in año.py.', 'finished', 'ok', true, false, false, '', 'null', false, false, false, 0, '', 'Bash: git push', 1798742594132894, 1798742594507646, '');
INSERT INTO public.agents VALUES ('client', 2, 'api', '', '', 1798742594510701, 0, '', '', '', '', 'implementer', '', '', '', '', 'finished', 'ok', false, false, false, '', 'null', false, false, false, 0, '', 'Read: /etc/hosts', 1798742594510701, 1798742594514580, '');



INSERT INTO public.answers VALUES ('client
7XTXAM2WLXA5UGTJYF5RE2QAVR', '804355be10f24310308941251e742c7845dc345fd8befa3df8fb4cee6ce56d30', 1798742594510701, '', 3, 'it changes nothing', 1798742594510701, '');



INSERT INTO public.audit VALUES (22, '7057dbf57baf7908d69672aac6ae6512c0971e459f327ce1e664473ff380a9ef', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"fFGrV6h5uBK4Z7HEP3O/H0qGRYKMvb/i6JRGdIG/FKc= q2GnfYmeIw3qVw4JmGBLeQkzJwdj1LTNspmgOqNki9Q= iNoTi7wBs7hyV1IKeoxsA6fv9TiSxKvDI+/o+776TL8=","key":"agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF","note":"agentboard/ge4bvjvr\n21\neiF7PZGXtaxaS9FkYY4mo0rOvWjJBrUJ/QhhTtULoic=\nentry a66e8e8a0817c2941a22d5d198eb150d2e83d4690691cc9c6d0271e79c81df88\n\n— agentboard/ge4bvjvr GsRwge5K7zWBNwUjxfsEe+s3YGKe5r+hqUPuLW19WuJfPQKjkx1fw/jPwazMKPBQ8FABj9m4rP1x5d8FnNWx8oNp0gg=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"19a2813b2ca0361dca9398faf69d25d47744a6d0c790671e6632775812c6aca0","role":null,"seq":22,"source":"gate","summary":"signed up to entry 21","tool":"agentboard:checkpoint","ts":1798742594,"hash":"7057dbf57baf7908d69672aac6ae6512c0971e459f327ce1e664473ff380a9ef"}');
INSERT INTO public.audit VALUES (23, 'da5f58f705472dcc6bd5ade1992ae81136052f8e578ad24585dfc5f203b5d67c', 's', false, '{"attempt":"1873503d7a180eaf","decision":"allow","deployment":"sample","detail":"grep -rn total src16","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6badec6a8a52b33f3f2e54b12547b7d5f4d9e58aa674bda8766ff115bb52a87e","prev":"7057dbf57baf7908d69672aac6ae6512c0971e459f327ce1e664473ff380a9ef","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":23,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src16","tool":"Bash","ts":1798742594,"hash":"da5f58f705472dcc6bd5ade1992ae81136052f8e578ad24585dfc5f203b5d67c"}');
INSERT INTO public.audit VALUES (24, '97ec58298a226fd6ff56dc9d483d895eb4c8fd59fc09555247b2de8ee2c254a1', 's', false, '{"attempt":"f2d5dc9b4ba42474","decision":"allow","deployment":"sample","detail":"grep -rn total src17","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"25298ff25717ab66e8678481edab4a9b387f35231a1d0f0bd09d5cba8ea88753","prev":"da5f58f705472dcc6bd5ade1992ae81136052f8e578ad24585dfc5f203b5d67c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":24,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src17","tool":"Bash","ts":1798742594,"hash":"97ec58298a226fd6ff56dc9d483d895eb4c8fd59fc09555247b2de8ee2c254a1"}');
INSERT INTO public.audit VALUES (25, '10ea47b1f909928f45ce4c04f1d1c198421d0dfd2dced6bfa84f5da00a383002', 's', false, '{"attempt":"8d67e792b22c2239","decision":"allow","deployment":"sample","detail":"grep -rn total src18","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6386754fc120967726c26e336706e2443cfbfda9191c91414922090c90d23aa8","prev":"97ec58298a226fd6ff56dc9d483d895eb4c8fd59fc09555247b2de8ee2c254a1","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":25,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src18","tool":"Bash","ts":1798742594,"hash":"10ea47b1f909928f45ce4c04f1d1c198421d0dfd2dced6bfa84f5da00a383002"}');
INSERT INTO public.audit VALUES (26, 'c91cccc0c15080798d8ccb7c24bd2ffff50c95d31f7cbbf0b41287346b7e246c', 's', false, '{"attempt":"8773bea83b3ce985","decision":"allow","deployment":"sample","detail":"grep -rn total src19","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ef581cce5993cf7bf46ed2469e3bb741fdf2ad8d15861f4c3eb1959248b39095","prev":"10ea47b1f909928f45ce4c04f1d1c198421d0dfd2dced6bfa84f5da00a383002","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":26,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src19","tool":"Bash","ts":1798742594,"hash":"c91cccc0c15080798d8ccb7c24bd2ffff50c95d31f7cbbf0b41287346b7e246c"}');
INSERT INTO public.audit VALUES (27, 'fc84efdf75f4e70cbe1d6cc5ce765d935cc15dfcb0d132022abc79989d56de87', 's', false, '{"attempt":"70dd1d13c0045dd5","decision":"allow","deployment":"sample","detail":"grep -rn total src20","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"27a5c1a065aa2acc8eb7fb78ddb4b9d47eee7513a618a309a21339dd03b168f6","prev":"c91cccc0c15080798d8ccb7c24bd2ffff50c95d31f7cbbf0b41287346b7e246c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":27,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src20","tool":"Bash","ts":1798742594,"hash":"fc84efdf75f4e70cbe1d6cc5ce765d935cc15dfcb0d132022abc79989d56de87"}');
INSERT INTO public.audit VALUES (28, '7d7512dd9ecab5109d4fe70259756b7f4e07085772df0a75ce06d056632a4a2a', 's', false, '{"attempt":"3e050c057b62d492","decision":"allow","deployment":"sample","detail":"grep -rn total src21","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"15d78b7a4f4f728b6f316a709c9e62dff1c12d86bb234641155ec2d4fde30546","prev":"fc84efdf75f4e70cbe1d6cc5ce765d935cc15dfcb0d132022abc79989d56de87","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":28,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src21","tool":"Bash","ts":1798742594,"hash":"7d7512dd9ecab5109d4fe70259756b7f4e07085772df0a75ce06d056632a4a2a"}');
INSERT INTO public.audit VALUES (29, 'c3b4977f3a19849ea99b1448ba5cfc98dc2b0901575f161aad5cc780765ec08f', 's', false, '{"attempt":"eb6ec9ff1cabaddd","decision":"allow","deployment":"sample","detail":"grep -rn total src22","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"04359746f5f59a6a79451a533461852db670ab9ae7e7d37df71b3d6d38668108","prev":"7d7512dd9ecab5109d4fe70259756b7f4e07085772df0a75ce06d056632a4a2a","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":29,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src22","tool":"Bash","ts":1798742594,"hash":"c3b4977f3a19849ea99b1448ba5cfc98dc2b0901575f161aad5cc780765ec08f"}');
INSERT INTO public.audit VALUES (30, '4bacd1bebf1adacbbcf5c9caacb2f423dafc8817cb16ecb67ce15d4e59bd6def', 's', false, '{"attempt":"c1b3f8264f3175f4","decision":"allow","deployment":"sample","detail":"grep -rn total src23","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"60d81963a32a13b3f5a50bd74b3f57b02220edce7c2e78d63360ce9121a76a88","prev":"c3b4977f3a19849ea99b1448ba5cfc98dc2b0901575f161aad5cc780765ec08f","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":30,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src23","tool":"Bash","ts":1798742594,"hash":"4bacd1bebf1adacbbcf5c9caacb2f423dafc8817cb16ecb67ce15d4e59bd6def"}');
INSERT INTO public.audit VALUES (31, 'b27491f81efae32cbeaee0ecbac2219c2c3395e989ab90cca9ce5c6395c20e37', 's', false, '{"attempt":"8afcab171b24695e","decision":"allow","deployment":"sample","detail":"grep -rn total src24","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d088da8a36f7d7fef6549825db68aaf424977d62f72a49732d54e0d383f48a04","prev":"4bacd1bebf1adacbbcf5c9caacb2f423dafc8817cb16ecb67ce15d4e59bd6def","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":31,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src24","tool":"Bash","ts":1798742594,"hash":"b27491f81efae32cbeaee0ecbac2219c2c3395e989ab90cca9ce5c6395c20e37"}');
INSERT INTO public.audit VALUES (32, 'e208f851568145c28d35fc0373228c95575040771c5ea9e0abefbdf3c4b2e479', 's', false, '{"attempt":"ce35b4013b0f0cba","decision":"allow","deployment":"sample","detail":"grep -rn total src25","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3e32d47b8a31e65aae1c7d431ab122429b3929efbbdb21b4de417d053785f3ce","prev":"b27491f81efae32cbeaee0ecbac2219c2c3395e989ab90cca9ce5c6395c20e37","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":32,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src25","tool":"Bash","ts":1798742594,"hash":"e208f851568145c28d35fc0373228c95575040771c5ea9e0abefbdf3c4b2e479"}');
INSERT INTO public.audit VALUES (33, '2e70d835c1900016d56ebca242b613fd3966ccbe4c51dae9182ab2bca1928e1d', 's', false, '{"attempt":"a840681b83de1c04","decision":"allow","deployment":"sample","detail":"grep -rn total src26","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"583f6256f1f42229c480b8f59a63f96751ed092a7ddb9f85b93b25e5c1a30038","prev":"e208f851568145c28d35fc0373228c95575040771c5ea9e0abefbdf3c4b2e479","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":33,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src26","tool":"Bash","ts":1798742594,"hash":"2e70d835c1900016d56ebca242b613fd3966ccbe4c51dae9182ab2bca1928e1d"}');
INSERT INTO public.audit VALUES (34, '6659e361556f3433f16986bdad59513a6351c0d8d0eb11fae88c159b3d08548e', 's', false, '{"attempt":"e2e9504f6469235f","decision":"allow","deployment":"sample","detail":"grep -rn total src27","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"967c772cbed2ede5825a27dd0030db97e67feb763ad3eb8f666ec0b0b4b345b7","prev":"2e70d835c1900016d56ebca242b613fd3966ccbe4c51dae9182ab2bca1928e1d","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":34,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src27","tool":"Bash","ts":1798742594,"hash":"6659e361556f3433f16986bdad59513a6351c0d8d0eb11fae88c159b3d08548e"}');
INSERT INTO public.audit VALUES (35, '6d0a8386cf16cb92543fca943eab212495436d100bbdcecd8b6b7cfc40056c38', 's', false, '{"attempt":"0ff9c1cb3cead05d","decision":"allow","deployment":"sample","detail":"grep -rn total src28","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d293aaa9694f5cc4a54444245086959f9657f4382b2f45803337d40742c36af8","prev":"6659e361556f3433f16986bdad59513a6351c0d8d0eb11fae88c159b3d08548e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":35,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src28","tool":"Bash","ts":1798742594,"hash":"6d0a8386cf16cb92543fca943eab212495436d100bbdcecd8b6b7cfc40056c38"}');
INSERT INTO public.audit VALUES (36, 'f9c6fc4f2523af30e540571f6ab8705b5f6d732fc339821b661b8e2598215336', 's', false, '{"attempt":"17d0ad8257451c7b","decision":"allow","deployment":"sample","detail":"grep -rn total src29","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a90d379f270148877f8f195ec60347d0f1352e0ea00e09f7a2cd8c2d2b8cd2da","prev":"6d0a8386cf16cb92543fca943eab212495436d100bbdcecd8b6b7cfc40056c38","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":36,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src29","tool":"Bash","ts":1798742594,"hash":"f9c6fc4f2523af30e540571f6ab8705b5f6d732fc339821b661b8e2598215336"}');
INSERT INTO public.audit VALUES (37, '38050069053b341488f3ed692360506633b73700f773ce8bd06408947affae80', 's', false, '{"attempt":"0121f7a1afb386de","decision":"allow","deployment":"sample","detail":"grep -rn total src30","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"31ec65f0d2f93d560d02d4475ec96152df4f31648ece34d029f5600b81458a0d","prev":"f9c6fc4f2523af30e540571f6ab8705b5f6d732fc339821b661b8e2598215336","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":37,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src30","tool":"Bash","ts":1798742594,"hash":"38050069053b341488f3ed692360506633b73700f773ce8bd06408947affae80"}');
INSERT INTO public.audit VALUES (38, '0f8f737d72a1b11e1b1a9560f73a75beb01f3d8991f3476ea5b5d125438a83c1', 's', false, '{"attempt":"72231251ac1a7a3c","decision":"allow","deployment":"sample","detail":"grep -rn total src31","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dc99b0da957012085c1ca19e04ef05944f05ddff9b81f021374dcadf4c754fd8","prev":"38050069053b341488f3ed692360506633b73700f773ce8bd06408947affae80","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":38,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src31","tool":"Bash","ts":1798742594,"hash":"0f8f737d72a1b11e1b1a9560f73a75beb01f3d8991f3476ea5b5d125438a83c1"}');
INSERT INTO public.audit VALUES (39, '36bd7a55f4093a0c78333be3640d02b362d35f489fd4f4478eace7752644501e', 's', false, '{"attempt":"da8b671bee7dafb8","decision":"allow","deployment":"sample","detail":"grep -rn total src32","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a500edd0361a735e6b2101a75fcdcc7cce7e9d0b8e6afdb313a6ebbe9920741d","prev":"0f8f737d72a1b11e1b1a9560f73a75beb01f3d8991f3476ea5b5d125438a83c1","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":39,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src32","tool":"Bash","ts":1798742594,"hash":"36bd7a55f4093a0c78333be3640d02b362d35f489fd4f4478eace7752644501e"}');
INSERT INTO public.audit VALUES (40, '481a6f46164ebbebf7c181fc318da46c384cdad441e99286d80cb6073daffc5d', 's', false, '{"attempt":"79f7d343ea50af57","decision":"allow","deployment":"sample","detail":"grep -rn total src33","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d5e249d41a780b1bbba11ddfe3a95365999a4c2cce2a4fd3c68f6d137f26589a","prev":"36bd7a55f4093a0c78333be3640d02b362d35f489fd4f4478eace7752644501e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":40,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src33","tool":"Bash","ts":1798742594,"hash":"481a6f46164ebbebf7c181fc318da46c384cdad441e99286d80cb6073daffc5d"}');
INSERT INTO public.audit VALUES (41, '4afea475030c61ca613ad853b8297c5c7cf44f013aa4578157545c761b4c2a2d', 's', false, '{"attempt":"65e8588ab852dd66","decision":"allow","deployment":"sample","detail":"grep -rn total src34","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"83cfd2c667abba75d1c3301ec776160c1f8471a28f297c2c4ba4053c7bc54028","prev":"481a6f46164ebbebf7c181fc318da46c384cdad441e99286d80cb6073daffc5d","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":41,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src34","tool":"Bash","ts":1798742594,"hash":"4afea475030c61ca613ad853b8297c5c7cf44f013aa4578157545c761b4c2a2d"}');
INSERT INTO public.audit VALUES (42, 'ea4692716140676df0d10be10f4ba050621be8fcbca6517095c11d24c505ee31', 's', false, '{"attempt":"03b239a3473b4a05","decision":"allow","deployment":"sample","detail":"grep -rn total src35","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c7bdb29a8bc4fe559788557f21691ffac3f9b1f19c80e094dff757f47d5dd980","prev":"4afea475030c61ca613ad853b8297c5c7cf44f013aa4578157545c761b4c2a2d","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":42,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src35","tool":"Bash","ts":1798742594,"hash":"ea4692716140676df0d10be10f4ba050621be8fcbca6517095c11d24c505ee31"}');
INSERT INTO public.audit VALUES (43, '252cd1faa81eef4fe0cdbda793802c4af4d065ef5014a2e5f369de9d16b59a74', 's', false, '{"attempt":"db0624a4521f662f","decision":"allow","deployment":"sample","detail":"grep -rn total src36","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d829f3268c37448c12311ac4d7bc395a9ce1804b19b03bd890d72a26178c4ae2","prev":"ea4692716140676df0d10be10f4ba050621be8fcbca6517095c11d24c505ee31","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":43,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src36","tool":"Bash","ts":1798742594,"hash":"252cd1faa81eef4fe0cdbda793802c4af4d065ef5014a2e5f369de9d16b59a74"}');
INSERT INTO public.audit VALUES (44, '0426ed71cc96d51e27190067e59c29dd411b33de7c713bd7b4062466131c9718', 's', false, '{"attempt":"66112affe862a8b8","decision":"allow","deployment":"sample","detail":"grep -rn total src37","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6a4a7d3353b911acb8a93eed4889895844bd1ba08de51b75458b61c9cbb73c2c","prev":"252cd1faa81eef4fe0cdbda793802c4af4d065ef5014a2e5f369de9d16b59a74","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":44,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src37","tool":"Bash","ts":1798742594,"hash":"0426ed71cc96d51e27190067e59c29dd411b33de7c713bd7b4062466131c9718"}');
INSERT INTO public.audit VALUES (45, 'ab74f8b3b745d4a5a3b99d45369215feaeefe27d2daa0c9bf85ff0b69f5df174', 's', false, '{"attempt":"d48b57c2943907f1","decision":"allow","deployment":"sample","detail":"grep -rn total src38","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f50341bc6e983e576808e4659d7cdcf9ccf603c71d5cdc8aa1ee4cfc09f8db89","prev":"0426ed71cc96d51e27190067e59c29dd411b33de7c713bd7b4062466131c9718","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":45,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src38","tool":"Bash","ts":1798742594,"hash":"ab74f8b3b745d4a5a3b99d45369215feaeefe27d2daa0c9bf85ff0b69f5df174"}');
INSERT INTO public.audit VALUES (46, 'a6aa4a920520786c319cfae2cdbce6c53777967f61923b893e345dcaadc88e62', 's', false, '{"attempt":"e14516153fc9a654","decision":"allow","deployment":"sample","detail":"grep -rn total src39","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dfb467affdef99714957ce0a5a672f9964d71e3095d6afdc6ae47e9de429d427","prev":"ab74f8b3b745d4a5a3b99d45369215feaeefe27d2daa0c9bf85ff0b69f5df174","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":46,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src39","tool":"Bash","ts":1798742594,"hash":"a6aa4a920520786c319cfae2cdbce6c53777967f61923b893e345dcaadc88e62"}');
INSERT INTO public.audit VALUES (47, '1e2258cc739abe648f768180cb0878e8c933c28b0925b3813d3fc0b951136c66', 's', false, '{"attempt":"13010e48f9842cf1","decision":"allow","deployment":"sample","detail":"grep -rn total src40","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"151a0961243ec91f261ae4a07b84469e8c5832edd682951346e1a020cc117a3e","prev":"a6aa4a920520786c319cfae2cdbce6c53777967f61923b893e345dcaadc88e62","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":47,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src40","tool":"Bash","ts":1798742594,"hash":"1e2258cc739abe648f768180cb0878e8c933c28b0925b3813d3fc0b951136c66"}');
INSERT INTO public.audit VALUES (48, '8a6ce1011f62f007ad1a94076382651837af9b9f5b613525f0a2d379a7c67c9e', 's', false, '{"attempt":"4b5a22207bd72906","decision":"allow","deployment":"sample","detail":"grep -rn total src41","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"74545f6ea09d618275710a67e5c8867c3dfc609c45b4d86d745b4e6fe9399ec5","prev":"1e2258cc739abe648f768180cb0878e8c933c28b0925b3813d3fc0b951136c66","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":48,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src41","tool":"Bash","ts":1798742594,"hash":"8a6ce1011f62f007ad1a94076382651837af9b9f5b613525f0a2d379a7c67c9e"}');
INSERT INTO public.audit VALUES (49, '3680deebbe59ef646c97fc266d1106d73c48145653e7bc83ef74371dcd2b225d', 's', false, '{"attempt":"b59796201d203173","decision":"allow","deployment":"sample","detail":"grep -rn total src42","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f1a8da12180851780d64e8dbc513d2937d0e2fd283ee343530a09ab311e79295","prev":"8a6ce1011f62f007ad1a94076382651837af9b9f5b613525f0a2d379a7c67c9e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":49,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src42","tool":"Bash","ts":1798742594,"hash":"3680deebbe59ef646c97fc266d1106d73c48145653e7bc83ef74371dcd2b225d"}');
INSERT INTO public.audit VALUES (50, '0601172033efb97e0e96613a527c7b97fa9c27c0ac656b9a7f66bea2aada8c09', 's', false, '{"attempt":"e7667b2ec570d3bb","decision":"allow","deployment":"sample","detail":"grep -rn total src43","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"659a60778345e3467625acc868582def2a7d83c765185697a51e85d47fc4b178","prev":"3680deebbe59ef646c97fc266d1106d73c48145653e7bc83ef74371dcd2b225d","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":50,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src43","tool":"Bash","ts":1798742594,"hash":"0601172033efb97e0e96613a527c7b97fa9c27c0ac656b9a7f66bea2aada8c09"}');
INSERT INTO public.audit VALUES (51, 'dfae665be15e4f2f8d10f6da3cef5e322fd3423d36f61b7debac0b72dad4a12e', 's', false, '{"attempt":"2d1135ca8b79742f","decision":"allow","deployment":"sample","detail":"grep -rn total src44","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"9a90964a4903a3ed6c30ce7dd793207de7ab1db1ad322787053e437f606e82fb","prev":"0601172033efb97e0e96613a527c7b97fa9c27c0ac656b9a7f66bea2aada8c09","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":51,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src44","tool":"Bash","ts":1798742594,"hash":"dfae665be15e4f2f8d10f6da3cef5e322fd3423d36f61b7debac0b72dad4a12e"}');
INSERT INTO public.audit VALUES (52, '78c8b3f2c7766fdeced1b1789d119571ce8f9fb6a4e53d526cff49bb7ffec269', 's', false, '{"attempt":"1cf863e839385218","decision":"allow","deployment":"sample","detail":"grep -rn total src45","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"55342f2b754f4188f17f050b9cd20f2b75fa804b9e82c95bc8f356d7cca4a303","prev":"dfae665be15e4f2f8d10f6da3cef5e322fd3423d36f61b7debac0b72dad4a12e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":52,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src45","tool":"Bash","ts":1798742594,"hash":"78c8b3f2c7766fdeced1b1789d119571ce8f9fb6a4e53d526cff49bb7ffec269"}');
INSERT INTO public.audit VALUES (53, '6b69efdffc76c327e15bb5412de85829aff01fe66a50c46689bcd93602ef7ab2', 's', false, '{"attempt":"760a98114d6b8e39","decision":"allow","deployment":"sample","detail":"grep -rn total src46","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7a1563b3afbdb818b75483332462371a47efcf695f6c2d3626dc69b305a4c4af","prev":"78c8b3f2c7766fdeced1b1789d119571ce8f9fb6a4e53d526cff49bb7ffec269","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":53,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src46","tool":"Bash","ts":1798742594,"hash":"6b69efdffc76c327e15bb5412de85829aff01fe66a50c46689bcd93602ef7ab2"}');
INSERT INTO public.audit VALUES (54, 'f7d5daa180472cebde66e8f65d4cdff50b0627bd3e42c03db7ffaa5dfaecdfdb', 's', false, '{"attempt":"e280c1599fb859d8","decision":"allow","deployment":"sample","detail":"grep -rn total src47","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dec847404d43130da90f15b3e9f920a9acdf052037669318e5c33a65ec1042f7","prev":"6b69efdffc76c327e15bb5412de85829aff01fe66a50c46689bcd93602ef7ab2","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":54,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src47","tool":"Bash","ts":1798742594,"hash":"f7d5daa180472cebde66e8f65d4cdff50b0627bd3e42c03db7ffaa5dfaecdfdb"}');
INSERT INTO public.audit VALUES (55, 'bb2fa4efc5329935904f51eb92d17372bf97299567ffda42d56e9716e40c36f7', 's', false, '{"attempt":"da5ecb67be4f666c","decision":"allow","deployment":"sample","detail":"grep -rn total src48","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"238fb92377cb60c1dbde2a2c82cb38dea6bb074280e2839f4fcdf6ae8ca7de85","prev":"f7d5daa180472cebde66e8f65d4cdff50b0627bd3e42c03db7ffaa5dfaecdfdb","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":55,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src48","tool":"Bash","ts":1798742594,"hash":"bb2fa4efc5329935904f51eb92d17372bf97299567ffda42d56e9716e40c36f7"}');
INSERT INTO public.audit VALUES (56, '27c603cdf723a5e5d657316846096fac87d8977e2ecbf4932cc48fceabbea5ad', 's', false, '{"attempt":"31c862dd1d37fdc7","decision":"allow","deployment":"sample","detail":"grep -rn total src49","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0296c5b89f3f1c9eeb8aae9c6640ad5401a801e1a244f3376fdf426db992d594","prev":"bb2fa4efc5329935904f51eb92d17372bf97299567ffda42d56e9716e40c36f7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":56,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src49","tool":"Bash","ts":1798742594,"hash":"27c603cdf723a5e5d657316846096fac87d8977e2ecbf4932cc48fceabbea5ad"}');
INSERT INTO public.audit VALUES (57, 'bf1d6da55a4e3ffcc552f898d3d631ca53f480faba81a0d55847a473ed471549', 's', false, '{"attempt":"020e59d68dd2d363","decision":"allow","deployment":"sample","detail":"grep -rn total src50","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cfade0340480e4e7f9add3fb795018a31dcc147f5c9e59f12f05f6b0501c8c87","prev":"27c603cdf723a5e5d657316846096fac87d8977e2ecbf4932cc48fceabbea5ad","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":57,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src50","tool":"Bash","ts":1798742594,"hash":"bf1d6da55a4e3ffcc552f898d3d631ca53f480faba81a0d55847a473ed471549"}');
INSERT INTO public.audit VALUES (58, 'cc6c0841874f826cf470bcdfc5e006545d43134885580dafbf4b513876d7bc40', 's', false, '{"attempt":"361ea0b0b33262b6","decision":"allow","deployment":"sample","detail":"grep -rn total src51","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"24d3a10869c1cb60c0535fa6fc77e9f4e00adf941d9050418cfa2c1dd76e6db8","prev":"bf1d6da55a4e3ffcc552f898d3d631ca53f480faba81a0d55847a473ed471549","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":58,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src51","tool":"Bash","ts":1798742594,"hash":"cc6c0841874f826cf470bcdfc5e006545d43134885580dafbf4b513876d7bc40"}');
INSERT INTO public.audit VALUES (59, '502745d249276c08e7bdb11ed585038bb692ffcf3cbe363f0739c5b96cbce4df', 's', false, '{"attempt":"e1d6c96b57792436","decision":"allow","deployment":"sample","detail":"grep -rn total src52","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"06221671ba1635f748d68704f673540409faf86669de0dee8272adc9982489ef","prev":"cc6c0841874f826cf470bcdfc5e006545d43134885580dafbf4b513876d7bc40","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":59,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src52","tool":"Bash","ts":1798742594,"hash":"502745d249276c08e7bdb11ed585038bb692ffcf3cbe363f0739c5b96cbce4df"}');
INSERT INTO public.audit VALUES (60, '10d3317d8304e64ffa421b485056aa5dc34da7f103dc6b0596a282a9af6e6798', 's', false, '{"attempt":"867ce73610bba13c","decision":"allow","deployment":"sample","detail":"grep -rn total src53","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6acd47ecf407cc678dd1ecebdf1f32eab775f75585965bfcf182e43b196911ab","prev":"502745d249276c08e7bdb11ed585038bb692ffcf3cbe363f0739c5b96cbce4df","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":60,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src53","tool":"Bash","ts":1798742594,"hash":"10d3317d8304e64ffa421b485056aa5dc34da7f103dc6b0596a282a9af6e6798"}');
INSERT INTO public.audit VALUES (61, 'e4d84b041c2982d19d979a2a8d0a6dbf3140e35d4a51f639d18aa038ef80dde7', 's', false, '{"attempt":"5218e300fada6208","decision":"allow","deployment":"sample","detail":"grep -rn total src54","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f980bb7c2a4993d4b101848835fdb2c1c33c00c50f934234abc24c242d94ed48","prev":"10d3317d8304e64ffa421b485056aa5dc34da7f103dc6b0596a282a9af6e6798","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":61,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src54","tool":"Bash","ts":1798742594,"hash":"e4d84b041c2982d19d979a2a8d0a6dbf3140e35d4a51f639d18aa038ef80dde7"}');
INSERT INTO public.audit VALUES (62, 'bfd397f32f4948726fca62d1f3c7d3ac18846c58777db15da362318d033837e3', 's', false, '{"attempt":"bfe01ab1096c63e1","decision":"allow","deployment":"sample","detail":"grep -rn total src55","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"758655fb1eebb6323f2f63292f2a6801af74eb6fcfb995dde8dcfa8ff277117e","prev":"e4d84b041c2982d19d979a2a8d0a6dbf3140e35d4a51f639d18aa038ef80dde7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":62,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src55","tool":"Bash","ts":1798742594,"hash":"bfd397f32f4948726fca62d1f3c7d3ac18846c58777db15da362318d033837e3"}');
INSERT INTO public.audit VALUES (63, 'fc20d1b9e5b61eb66bff9d819b81a496aa5dcb501aa68852725a258f8d1b4cd8', 's', false, '{"attempt":"135e04c5cbfa792c","decision":"allow","deployment":"sample","detail":"grep -rn total src56","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"60ef06fb7a8e6ea03619d2fa5ea2795f83d75bfc27f1dbf345645ed2f39f5925","prev":"bfd397f32f4948726fca62d1f3c7d3ac18846c58777db15da362318d033837e3","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":63,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src56","tool":"Bash","ts":1798742594,"hash":"fc20d1b9e5b61eb66bff9d819b81a496aa5dcb501aa68852725a258f8d1b4cd8"}');
INSERT INTO public.audit VALUES (64, '763fc9f2b3fb4445752702c4cdecb5a39b72385ff1d1c89771f9a552aabd4bf1', 's', false, '{"attempt":"544f8c4a5265c6b0","decision":"allow","deployment":"sample","detail":"grep -rn total src57","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"df0f89bf04fe7789c4df62b22b92fe9e01d485e08a74f2a43eba693a32eb4b6a","prev":"fc20d1b9e5b61eb66bff9d819b81a496aa5dcb501aa68852725a258f8d1b4cd8","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":64,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src57","tool":"Bash","ts":1798742594,"hash":"763fc9f2b3fb4445752702c4cdecb5a39b72385ff1d1c89771f9a552aabd4bf1"}');
INSERT INTO public.audit VALUES (65, '6b2e608d12a26c8d005269b681315e0c9ced59bd505dcec343484d83c3a1902e', 's', false, '{"attempt":"bf2e4468f496f0fb","decision":"allow","deployment":"sample","detail":"grep -rn total src58","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a779ac4b42ea6eefcc8fafaf4ff5c3a8a75101ef3ee04c06f7ad35aa1cc6b6b8","prev":"763fc9f2b3fb4445752702c4cdecb5a39b72385ff1d1c89771f9a552aabd4bf1","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":65,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src58","tool":"Bash","ts":1798742594,"hash":"6b2e608d12a26c8d005269b681315e0c9ced59bd505dcec343484d83c3a1902e"}');
INSERT INTO public.audit VALUES (66, 'fbe287143653dbdc806954cc46c939f500909b42682a7476c89fe89c064310c5', 's', false, '{"attempt":"761d4b9347a145c0","decision":"allow","deployment":"sample","detail":"grep -rn total src59","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"12a344bb498365ed4ae442474780912820e973447bc7914adf52a5f67acce9b7","prev":"6b2e608d12a26c8d005269b681315e0c9ced59bd505dcec343484d83c3a1902e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":66,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src59","tool":"Bash","ts":1798742594,"hash":"fbe287143653dbdc806954cc46c939f500909b42682a7476c89fe89c064310c5"}');
INSERT INTO public.audit VALUES (67, 'eb8182b27595e9bec176208a1c30eea232987ab3f5ab33c783004085106d54b7', 's', false, '{"attempt":"716aa00a0d9667e1","decision":"allow","deployment":"sample","detail":"grep -rn total src60","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"989c8c9a03840d35c8da505f831d774b1a2e0722793206f46bde46837c471fd4","prev":"fbe287143653dbdc806954cc46c939f500909b42682a7476c89fe89c064310c5","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":67,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src60","tool":"Bash","ts":1798742594,"hash":"eb8182b27595e9bec176208a1c30eea232987ab3f5ab33c783004085106d54b7"}');
INSERT INTO public.audit VALUES (68, '019eeb0aa1304b8cab0d766a1786cd38d41c95f68abeaf790cdf5d0600cfa983', 's', false, '{"attempt":"aed1a39bddb883cc","decision":"allow","deployment":"sample","detail":"grep -rn total src61","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b5613661556a006ed3853fc4a3d8eaa7503940124a8ff2c92de7bdd9051a3a80","prev":"eb8182b27595e9bec176208a1c30eea232987ab3f5ab33c783004085106d54b7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":68,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src61","tool":"Bash","ts":1798742594,"hash":"019eeb0aa1304b8cab0d766a1786cd38d41c95f68abeaf790cdf5d0600cfa983"}');
INSERT INTO public.audit VALUES (69, '9534998b2c11c2652b9fce87cb0b33e49a746c5b40d9e8d4c4876055d0060372', 's', false, '{"attempt":"0a3f0ef7c615dbed","decision":"allow","deployment":"sample","detail":"grep -rn total src62","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4469f64ff70978e076a55e750f048e9b14108021a6b814c249c1eeec23924809","prev":"019eeb0aa1304b8cab0d766a1786cd38d41c95f68abeaf790cdf5d0600cfa983","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":69,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src62","tool":"Bash","ts":1798742594,"hash":"9534998b2c11c2652b9fce87cb0b33e49a746c5b40d9e8d4c4876055d0060372"}');
INSERT INTO public.audit VALUES (70, '23fbb2f59ca677e4fa1d2bd6d7cc3560f84e4b42a3cd8b54a2fa6b456cbad231', 's', false, '{"attempt":"cbb9a5d98bcfb9cd","decision":"allow","deployment":"sample","detail":"grep -rn total src63","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"817e96aa649562cd9410e8666dbe9f874f3e15fa803159e1b9ba3fa98dc683a4","prev":"9534998b2c11c2652b9fce87cb0b33e49a746c5b40d9e8d4c4876055d0060372","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":70,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src63","tool":"Bash","ts":1798742594,"hash":"23fbb2f59ca677e4fa1d2bd6d7cc3560f84e4b42a3cd8b54a2fa6b456cbad231"}');
INSERT INTO public.audit VALUES (71, '65945dc30d09cf111867f34eda44b9cf3bb96739f125922c966e8b701c662642', 's', false, '{"attempt":"5bf4bf86c8316ad5","decision":"allow","deployment":"sample","detail":"grep -rn total src64","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"8b166c7446bdf90929c054dd149bee97f4680b5772b28ae2e7bf1b19169080e0","prev":"23fbb2f59ca677e4fa1d2bd6d7cc3560f84e4b42a3cd8b54a2fa6b456cbad231","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":71,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src64","tool":"Bash","ts":1798742594,"hash":"65945dc30d09cf111867f34eda44b9cf3bb96739f125922c966e8b701c662642"}');
INSERT INTO public.audit VALUES (72, '0f716e2a0b9db22765401c34c8e9f116db5cd5bfabf65d51df024106d0bbe0a4', 's', false, '{"attempt":"7c06de1ef5923c16","decision":"allow","deployment":"sample","detail":"grep -rn total src65","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"e0bb3018f1aace79e196d7667d9ab708d692909271d8ec68114a006ade79ffa6","prev":"65945dc30d09cf111867f34eda44b9cf3bb96739f125922c966e8b701c662642","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":72,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src65","tool":"Bash","ts":1798742594,"hash":"0f716e2a0b9db22765401c34c8e9f116db5cd5bfabf65d51df024106d0bbe0a4"}');
INSERT INTO public.audit VALUES (73, 'f1e5a114af0cb5da26463a4e13024632abce7add2415f6dff04561af5b8212b7', 's', false, '{"attempt":"48d52351f53f098a","decision":"allow","deployment":"sample","detail":"grep -rn total src66","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"35b29ab5019e06cf1d0d1b6808f3c9ceadae33279a44b56e9de2926c4bc356c1","prev":"0f716e2a0b9db22765401c34c8e9f116db5cd5bfabf65d51df024106d0bbe0a4","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":73,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src66","tool":"Bash","ts":1798742594,"hash":"f1e5a114af0cb5da26463a4e13024632abce7add2415f6dff04561af5b8212b7"}');
INSERT INTO public.audit VALUES (74, '8729f761e5a535cbb8436fc1b1dd932502fd94c0a744979f50519bc095ae5e98', 's', false, '{"attempt":"291a55670db29f92","decision":"allow","deployment":"sample","detail":"grep -rn total src67","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f9f22d3a4dfaa1dc36f6f214eb238de49fc77e7052c0c840481e5b0d384671a9","prev":"f1e5a114af0cb5da26463a4e13024632abce7add2415f6dff04561af5b8212b7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":74,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src67","tool":"Bash","ts":1798742594,"hash":"8729f761e5a535cbb8436fc1b1dd932502fd94c0a744979f50519bc095ae5e98"}');
INSERT INTO public.audit VALUES (75, '8a65064742582eb1ccaeb4c4c24e159057eda40f7233046e984a445a4299201c', 's', false, '{"attempt":"07fc80f78d2967bd","decision":"allow","deployment":"sample","detail":"grep -rn total src68","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"44fce4ab072475cfa39acaf9d0fac6f9482b4ea4f1a737a321ce6fa016fa3859","prev":"8729f761e5a535cbb8436fc1b1dd932502fd94c0a744979f50519bc095ae5e98","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":75,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src68","tool":"Bash","ts":1798742594,"hash":"8a65064742582eb1ccaeb4c4c24e159057eda40f7233046e984a445a4299201c"}');
INSERT INTO public.audit VALUES (76, '03f102c285710b91ebd79a0db2a532bdfc6387c441318e87563244263356cc1f', 's', false, '{"attempt":"b3122c55d75b35ae","decision":"allow","deployment":"sample","detail":"grep -rn total src69","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"238bafb2d2cf5e206167e02ed692e4779cd50bbebb8b2194e4a51e245128a3d0","prev":"8a65064742582eb1ccaeb4c4c24e159057eda40f7233046e984a445a4299201c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":76,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src69","tool":"Bash","ts":1798742594,"hash":"03f102c285710b91ebd79a0db2a532bdfc6387c441318e87563244263356cc1f"}');
INSERT INTO public.audit VALUES (77, 'a606b8dba2f90005d1b1c3342ae48264e382a3295a7f966e3994390ca400baf0', 's', false, '{"attempt":"8fd403dc80a12548","decision":"allow","deployment":"sample","detail":"grep -rn total src70","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d8d334558e1ad8da077637d8660011f2aa6dcb5156b8170ae7167f93f71de355","prev":"03f102c285710b91ebd79a0db2a532bdfc6387c441318e87563244263356cc1f","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":77,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src70","tool":"Bash","ts":1798742594,"hash":"a606b8dba2f90005d1b1c3342ae48264e382a3295a7f966e3994390ca400baf0"}');
INSERT INTO public.audit VALUES (78, '297543332988f86d66063675de4144baebf2d1981335a07f4450b243dba30b51', 's', false, '{"attempt":"011ed226173b391d","decision":"allow","deployment":"sample","detail":"grep -rn total src71","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"79e3da33c34c260acba4d85defe46e7eb8ad15f82a6ad62d0873f6a3a8e11cb7","prev":"a606b8dba2f90005d1b1c3342ae48264e382a3295a7f966e3994390ca400baf0","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":78,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src71","tool":"Bash","ts":1798742594,"hash":"297543332988f86d66063675de4144baebf2d1981335a07f4450b243dba30b51"}');
INSERT INTO public.audit VALUES (79, '99065a82bdb78be4e8f170bf521495d2d3151a2a4c8ea051fde79cf88c300eb1', 's', false, '{"attempt":"e416798317482ec8","decision":"allow","deployment":"sample","detail":"grep -rn total src72","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c18add478a69126372a2ad9b922021234a72e116a326caf278fad281c20dc15c","prev":"297543332988f86d66063675de4144baebf2d1981335a07f4450b243dba30b51","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":79,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src72","tool":"Bash","ts":1798742594,"hash":"99065a82bdb78be4e8f170bf521495d2d3151a2a4c8ea051fde79cf88c300eb1"}');
INSERT INTO public.audit VALUES (80, 'dcf40de7c1de5c7216fc2f6c8420a30cfca06fd719ebd6764024cbcf8c32fafb', 's', false, '{"attempt":"bced846a6239766e","decision":"allow","deployment":"sample","detail":"grep -rn total src73","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0b0dd405672bae42b45d841337fa15b187a4520e3c0f97bff30924dbccd6d8eb","prev":"99065a82bdb78be4e8f170bf521495d2d3151a2a4c8ea051fde79cf88c300eb1","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":80,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src73","tool":"Bash","ts":1798742594,"hash":"dcf40de7c1de5c7216fc2f6c8420a30cfca06fd719ebd6764024cbcf8c32fafb"}');
INSERT INTO public.audit VALUES (81, 'cde6ab08c7269fafd00139731259669bc1e2aeb9e33e889aab22958517b63ef7', 's', false, '{"attempt":"8af6b6e567da2f5b","decision":"allow","deployment":"sample","detail":"grep -rn total src74","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ba29ee9c5324483f58a1841dc6489d5e8fb9cd1145386acb7a968ca0de6633ec","prev":"dcf40de7c1de5c7216fc2f6c8420a30cfca06fd719ebd6764024cbcf8c32fafb","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":81,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src74","tool":"Bash","ts":1798742594,"hash":"cde6ab08c7269fafd00139731259669bc1e2aeb9e33e889aab22958517b63ef7"}');
INSERT INTO public.audit VALUES (82, 'd599880d06b7af7e89e6df015a066a980ce4f6751fdcc423d25c53a8ea0196e7', 's', false, '{"attempt":"65e2e4a31cc2c6d0","decision":"allow","deployment":"sample","detail":"grep -rn total src75","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"37cf2d47e89a0a1e3388a6efff506f2b7b1a96c2595487585969b70cf354ee8a","prev":"cde6ab08c7269fafd00139731259669bc1e2aeb9e33e889aab22958517b63ef7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":82,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src75","tool":"Bash","ts":1798742594,"hash":"d599880d06b7af7e89e6df015a066a980ce4f6751fdcc423d25c53a8ea0196e7"}');
INSERT INTO public.audit VALUES (83, 'd04bfe73abada59e9680aa8e182b60eb8921589b450e2a4c86a4e049f2f540cb', 's', false, '{"attempt":"f429facce49e462a","decision":"allow","deployment":"sample","detail":"grep -rn total src76","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0a50ff8874bbcd5ca2df6f7ea311f6ae4f1bf6c3c4782c4b8f5b49ba51293adf","prev":"d599880d06b7af7e89e6df015a066a980ce4f6751fdcc423d25c53a8ea0196e7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":83,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src76","tool":"Bash","ts":1798742594,"hash":"d04bfe73abada59e9680aa8e182b60eb8921589b450e2a4c86a4e049f2f540cb"}');
INSERT INTO public.audit VALUES (84, '2a66617ea3fe349d45b344d38b44f8e15b6e9cd8389bf43812821def1bc8c1f2', 's', false, '{"attempt":"3701f64fb35d26a0","decision":"allow","deployment":"sample","detail":"grep -rn total src77","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"699487f2aadd9dc1cf3bead5f2891d0acb42dd9c66727098580f6858daf9174a","prev":"d04bfe73abada59e9680aa8e182b60eb8921589b450e2a4c86a4e049f2f540cb","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":84,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src77","tool":"Bash","ts":1798742594,"hash":"2a66617ea3fe349d45b344d38b44f8e15b6e9cd8389bf43812821def1bc8c1f2"}');
INSERT INTO public.audit VALUES (85, 'f98dd76e3ed19a62c8a2b6017136c2031dfb5104becb453f7dac8af554d1c9c8', 's', false, '{"attempt":"0058c8188799dbb4","decision":"allow","deployment":"sample","detail":"grep -rn total src78","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f3d058e5d71fad82ba5630b857c91fa6133fd9f87d201ebf62e0ac95a9474625","prev":"2a66617ea3fe349d45b344d38b44f8e15b6e9cd8389bf43812821def1bc8c1f2","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":85,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src78","tool":"Bash","ts":1798742594,"hash":"f98dd76e3ed19a62c8a2b6017136c2031dfb5104becb453f7dac8af554d1c9c8"}');
INSERT INTO public.audit VALUES (86, 'beb49e6a0b3d948f856a9ee94482d265bd12a9917d59bb4d8616a55a971d3200', 's', false, '{"attempt":"d41bf8555f0d22ba","decision":"allow","deployment":"sample","detail":"grep -rn total src79","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"25ec15d1281ee7059a7203f7f018df24e6607205d3c8b14be9a9123ca953d008","prev":"f98dd76e3ed19a62c8a2b6017136c2031dfb5104becb453f7dac8af554d1c9c8","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":86,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src79","tool":"Bash","ts":1798742594,"hash":"beb49e6a0b3d948f856a9ee94482d265bd12a9917d59bb4d8616a55a971d3200"}');
INSERT INTO public.audit VALUES (87, 'e476bf1a0797d02ead8a270b6182dbdafb5c7fdbe78dfa1ce4626173478e64cc', 's', false, '{"attempt":"9a0f46566a67701b","decision":"allow","deployment":"sample","detail":"grep -rn total src80","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cc85763abdff1f8e67fbc61504ae6798878d98b582ef5bce9eff259ef780aab6","prev":"beb49e6a0b3d948f856a9ee94482d265bd12a9917d59bb4d8616a55a971d3200","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":87,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src80","tool":"Bash","ts":1798742594,"hash":"e476bf1a0797d02ead8a270b6182dbdafb5c7fdbe78dfa1ce4626173478e64cc"}');
INSERT INTO public.audit VALUES (88, '1f34433b6a497751e5f21e558355ed926629e435e9fb533314f3bb3386738c4b', 's', false, '{"attempt":"a6c3aecb3088bcc1","decision":"allow","deployment":"sample","detail":"grep -rn total src81","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"69f45d2f9e71726d0d9977da80bb62c5d367aca71a3a417c7141a555262b4764","prev":"e476bf1a0797d02ead8a270b6182dbdafb5c7fdbe78dfa1ce4626173478e64cc","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":88,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src81","tool":"Bash","ts":1798742594,"hash":"1f34433b6a497751e5f21e558355ed926629e435e9fb533314f3bb3386738c4b"}');
INSERT INTO public.audit VALUES (89, 'b81bd9f309134c834ea94fd38c39d2ce933bddccfed45b2f1c1289560e728756', 's', false, '{"attempt":"7d4d0135d2025b54","decision":"allow","deployment":"sample","detail":"grep -rn total src82","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"311d3d36c702e3d290bb676e7e389ac65fbddb1a80b7754a16eb5af14c2983de","prev":"1f34433b6a497751e5f21e558355ed926629e435e9fb533314f3bb3386738c4b","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":89,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src82","tool":"Bash","ts":1798742594,"hash":"b81bd9f309134c834ea94fd38c39d2ce933bddccfed45b2f1c1289560e728756"}');
INSERT INTO public.audit VALUES (90, 'ac7128e19cc0d04384dcdab25eb1ab5cc7bd28a60b9ba51c5a886718eb999ec4', 's', false, '{"attempt":"6c407a0b8bde84f0","decision":"allow","deployment":"sample","detail":"grep -rn total src83","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3ab1214ef7f0854d1067be2bc482b7382709e3bc4722fb2631b2e3ae7780da6a","prev":"b81bd9f309134c834ea94fd38c39d2ce933bddccfed45b2f1c1289560e728756","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":90,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src83","tool":"Bash","ts":1798742594,"hash":"ac7128e19cc0d04384dcdab25eb1ab5cc7bd28a60b9ba51c5a886718eb999ec4"}');
INSERT INTO public.audit VALUES (91, 'e83ea255aede9bbb4b1c495bea25a18878156574172f4ffcd1cf2a9154fc40ad', 's', false, '{"attempt":"1b60d04d178b3465","decision":"allow","deployment":"sample","detail":"grep -rn total src84","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"350a0a378b9ead6ac85e668cf69b5ba1d0653e86bceffef7bc09a03930a5681f","prev":"ac7128e19cc0d04384dcdab25eb1ab5cc7bd28a60b9ba51c5a886718eb999ec4","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":91,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src84","tool":"Bash","ts":1798742594,"hash":"e83ea255aede9bbb4b1c495bea25a18878156574172f4ffcd1cf2a9154fc40ad"}');
INSERT INTO public.audit VALUES (92, 'f405d9a20964bf3c59859a1ad147354302f0b93473d3b3ab27a5e427a7efaa57', 's', false, '{"attempt":"43b9cf1d35deaa77","decision":"allow","deployment":"sample","detail":"grep -rn total src85","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"01e301eb4fbe6b2b909eb790edb4291c6100cb1d3f1233a1245f1444c1a697c7","prev":"e83ea255aede9bbb4b1c495bea25a18878156574172f4ffcd1cf2a9154fc40ad","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":92,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src85","tool":"Bash","ts":1798742594,"hash":"f405d9a20964bf3c59859a1ad147354302f0b93473d3b3ab27a5e427a7efaa57"}');
INSERT INTO public.audit VALUES (93, '103f7491999e906f984f96a81bc32640f0a916d414c1a87d2292cbc106df9572', 's', false, '{"attempt":"0c21d9a809ac5b9f","decision":"allow","deployment":"sample","detail":"grep -rn total src86","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a4ddcd6b84830f1f594a4666f5fca06aa9734b8a44397d304ac5c3e8a9da5fb7","prev":"f405d9a20964bf3c59859a1ad147354302f0b93473d3b3ab27a5e427a7efaa57","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":93,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src86","tool":"Bash","ts":1798742594,"hash":"103f7491999e906f984f96a81bc32640f0a916d414c1a87d2292cbc106df9572"}');
INSERT INTO public.audit VALUES (94, 'd077ff57b43455bad8536506cc6fa4c86f207cbf8267840b6cf76cb90983fb4c', 's', false, '{"attempt":"93176ccdd291d78f","decision":"allow","deployment":"sample","detail":"grep -rn total src87","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f88245dbd4a621e01d0b4192992a207398e1fc50f01122f9398193706f9b3dd5","prev":"103f7491999e906f984f96a81bc32640f0a916d414c1a87d2292cbc106df9572","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":94,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src87","tool":"Bash","ts":1798742594,"hash":"d077ff57b43455bad8536506cc6fa4c86f207cbf8267840b6cf76cb90983fb4c"}');
INSERT INTO public.audit VALUES (95, '26646633f8a496d0e5947d98e96f18425346f71b4b68301da136c9c8e1f124d2', 's', false, '{"attempt":"2194464178d26a3e","decision":"allow","deployment":"sample","detail":"grep -rn total src88","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"59e0fe7c207961bbba4bb5ee72540abe07f7911e1f4db0ce7eb71ec85e1bb564","prev":"d077ff57b43455bad8536506cc6fa4c86f207cbf8267840b6cf76cb90983fb4c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":95,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src88","tool":"Bash","ts":1798742594,"hash":"26646633f8a496d0e5947d98e96f18425346f71b4b68301da136c9c8e1f124d2"}');
INSERT INTO public.audit VALUES (96, 'cf0c7328ff2f8ed86666d3a0a128b5cac5aca307f5da46abb44e8e22880ff8f0', 's', false, '{"attempt":"3306ecd3025a10bb","decision":"allow","deployment":"sample","detail":"grep -rn total src89","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"1cd4996b56f5aa57742c301603ba09a5ad1d10e201130a2f92a03ac2040a93a7","prev":"26646633f8a496d0e5947d98e96f18425346f71b4b68301da136c9c8e1f124d2","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":96,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src89","tool":"Bash","ts":1798742594,"hash":"cf0c7328ff2f8ed86666d3a0a128b5cac5aca307f5da46abb44e8e22880ff8f0"}');
INSERT INTO public.audit VALUES (97, '2bee4ec1631136b60f34867f4e053c1b96acc9082899e4e5cc9189c2836a6e48', 's', false, '{"attempt":"ad443f471467f8d2","decision":"allow","deployment":"sample","detail":"grep -rn total src90","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f79b58baef786f18173547b5eb9a727068bba28a0a8011e42167c08b468c00bd","prev":"cf0c7328ff2f8ed86666d3a0a128b5cac5aca307f5da46abb44e8e22880ff8f0","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":97,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src90","tool":"Bash","ts":1798742594,"hash":"2bee4ec1631136b60f34867f4e053c1b96acc9082899e4e5cc9189c2836a6e48"}');
INSERT INTO public.audit VALUES (98, 'f1dc7fcc8bbcdf2b955e4443a34a4dc41e24e91143bc4aad4eaca34b7a1c5f56', 's', false, '{"attempt":"da0dc69d609bfc8d","decision":"allow","deployment":"sample","detail":"grep -rn total src91","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d6c641f1374169e018d52edb49fce7d570ae18b5e01477bc521e530dad17a8cc","prev":"2bee4ec1631136b60f34867f4e053c1b96acc9082899e4e5cc9189c2836a6e48","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":98,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src91","tool":"Bash","ts":1798742594,"hash":"f1dc7fcc8bbcdf2b955e4443a34a4dc41e24e91143bc4aad4eaca34b7a1c5f56"}');
INSERT INTO public.audit VALUES (99, '219ba993a5708d19a5ca549b9758c7f7784a32a912db50a7bce7bb73c2edd5c6', 's', false, '{"attempt":"3d19b14f849e970b","decision":"allow","deployment":"sample","detail":"grep -rn total src92","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"5cf4d2e7072e648d26c29686f5800d4f68c157ee3fd09c52e46805745802f9d7","prev":"f1dc7fcc8bbcdf2b955e4443a34a4dc41e24e91143bc4aad4eaca34b7a1c5f56","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":99,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src92","tool":"Bash","ts":1798742594,"hash":"219ba993a5708d19a5ca549b9758c7f7784a32a912db50a7bce7bb73c2edd5c6"}');
INSERT INTO public.audit VALUES (100, '285d7ac4db73dded8d2dc8ee42a90e055b34b350cc9ffbcce92fddca100e7646', 's', false, '{"attempt":"125507fb1f05f6c0","decision":"allow","deployment":"sample","detail":"grep -rn total src93","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7f25b11500df399f775acdbf57f1f03d19a99611a55d29adc2f9c6e6b531f03b","prev":"219ba993a5708d19a5ca549b9758c7f7784a32a912db50a7bce7bb73c2edd5c6","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":100,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src93","tool":"Bash","ts":1798742594,"hash":"285d7ac4db73dded8d2dc8ee42a90e055b34b350cc9ffbcce92fddca100e7646"}');
INSERT INTO public.audit VALUES (101, 'f7bbaca6ac929db7002dea8d28901ced0d004e01d3f42eb006d10c36c93c09b0', 's', false, '{"attempt":"06e917e2f90e94e9","decision":"allow","deployment":"sample","detail":"grep -rn total src94","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"85d58245ab60b4785b1b8b157c5926fed48481bf17a9d58f7217b59063c04c1e","prev":"285d7ac4db73dded8d2dc8ee42a90e055b34b350cc9ffbcce92fddca100e7646","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":101,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src94","tool":"Bash","ts":1798742594,"hash":"f7bbaca6ac929db7002dea8d28901ced0d004e01d3f42eb006d10c36c93c09b0"}');
INSERT INTO public.audit VALUES (102, '8088674e0829d57d413508eb247f35887445006c206cde9229db0e138be65a17', 's', false, '{"attempt":"12b289db3383ee3f","decision":"allow","deployment":"sample","detail":"grep -rn total src95","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b56245d2bd9bec8e7565a22c9b2f09a4b66690a88002bb2930ed090ef70705b1","prev":"f7bbaca6ac929db7002dea8d28901ced0d004e01d3f42eb006d10c36c93c09b0","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":102,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src95","tool":"Bash","ts":1798742594,"hash":"8088674e0829d57d413508eb247f35887445006c206cde9229db0e138be65a17"}');
INSERT INTO public.audit VALUES (103, 'ce360f6507ac62db3b71849414b33be91ba477386f021a5c735d907ed2c6fd93', 's', false, '{"attempt":"2d29674ee141b95a","decision":"allow","deployment":"sample","detail":"grep -rn total src96","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c69b72a17cccec16077f9dedb70e435fd915f97f299c22589ce9c5729c1bf572","prev":"8088674e0829d57d413508eb247f35887445006c206cde9229db0e138be65a17","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":103,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src96","tool":"Bash","ts":1798742594,"hash":"ce360f6507ac62db3b71849414b33be91ba477386f021a5c735d907ed2c6fd93"}');
INSERT INTO public.audit VALUES (104, 'e12a90daf1e875fa916e9dc86fda036afc2bf63ab544fda4334f1dc749a44184', 's', false, '{"attempt":"40917921454ff0ae","decision":"allow","deployment":"sample","detail":"grep -rn total src97","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7788f47a6db0d358ccb8e8455cd8c709d98c8a00667f11e8b59af18210eee5cd","prev":"ce360f6507ac62db3b71849414b33be91ba477386f021a5c735d907ed2c6fd93","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":104,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src97","tool":"Bash","ts":1798742594,"hash":"e12a90daf1e875fa916e9dc86fda036afc2bf63ab544fda4334f1dc749a44184"}');
INSERT INTO public.audit VALUES (105, '0ea8c5d93672684a990cbf9aba98b1c20189b7199a16f309237dd6494548579f', 's', false, '{"attempt":"69da8cd0f8ff495c","decision":"allow","deployment":"sample","detail":"grep -rn total src98","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"dc3b9da9b834a8daa28cde2f19caa0c358e5710bd35e6b46b5a970ac875c7b19","prev":"e12a90daf1e875fa916e9dc86fda036afc2bf63ab544fda4334f1dc749a44184","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":105,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src98","tool":"Bash","ts":1798742594,"hash":"0ea8c5d93672684a990cbf9aba98b1c20189b7199a16f309237dd6494548579f"}');
INSERT INTO public.audit VALUES (106, '6b897ec60bed17d93417d1a11c81c4202ebc19d97702163c15f790301189bf17', 's', false, '{"attempt":"2f997b7fe98fea3c","decision":"allow","deployment":"sample","detail":"grep -rn total src99","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"74f218bbf027f106577e6598ade7a696853c294c359b74bb8ed74b532b0fc254","prev":"0ea8c5d93672684a990cbf9aba98b1c20189b7199a16f309237dd6494548579f","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":106,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src99","tool":"Bash","ts":1798742594,"hash":"6b897ec60bed17d93417d1a11c81c4202ebc19d97702163c15f790301189bf17"}');
INSERT INTO public.audit VALUES (107, 'b86da92a0160d9481dd6491b92a53dc519bfd1f8728ab772569a047b4d01aede', 's', false, '{"attempt":"9db9cb90aede6a7b","decision":"allow","deployment":"sample","detail":"grep -rn total src100","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"18258effe32ae7463fc60952ce6d18427749c53d11e2ffda0712f6bb832dea0d","prev":"6b897ec60bed17d93417d1a11c81c4202ebc19d97702163c15f790301189bf17","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":107,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src100","tool":"Bash","ts":1798742594,"hash":"b86da92a0160d9481dd6491b92a53dc519bfd1f8728ab772569a047b4d01aede"}');
INSERT INTO public.audit VALUES (108, '70165d22f88dca9b3c828881613b300984ed38ab5b1a3a0b961d574cf1e9820f', 's', false, '{"attempt":"03fa92ca07f1de49","decision":"allow","deployment":"sample","detail":"grep -rn total src101","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f55fc4f58437f9fd0312f6864c0e21ce7b0fcdde48c13a938240855091020e46","prev":"b86da92a0160d9481dd6491b92a53dc519bfd1f8728ab772569a047b4d01aede","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":108,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src101","tool":"Bash","ts":1798742594,"hash":"70165d22f88dca9b3c828881613b300984ed38ab5b1a3a0b961d574cf1e9820f"}');
INSERT INTO public.audit VALUES (109, '73b37cb35b29369ff8d49dc4509532c20125e8be9d074ccdd5c54ea450e7afbd', 's', false, '{"attempt":"22e592112071fea5","decision":"allow","deployment":"sample","detail":"grep -rn total src102","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"20c6ae4a8d29ee25d23f22660e6466d0a73027e66a6dd2dff2ce525abfb3fb81","prev":"70165d22f88dca9b3c828881613b300984ed38ab5b1a3a0b961d574cf1e9820f","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":109,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src102","tool":"Bash","ts":1798742594,"hash":"73b37cb35b29369ff8d49dc4509532c20125e8be9d074ccdd5c54ea450e7afbd"}');
INSERT INTO public.audit VALUES (110, '3c5e9b93285f51f71451df43f1cf01aaf2910e24cbcd7122ce51bfc04e9162f2', 's', false, '{"attempt":"df95ee3e93d789b9","decision":"allow","deployment":"sample","detail":"grep -rn total src103","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"31ad1e7c23e8f280ebd563c7e31dbb47013641746ba7e0b3a67f3470c316489d","prev":"73b37cb35b29369ff8d49dc4509532c20125e8be9d074ccdd5c54ea450e7afbd","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":110,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src103","tool":"Bash","ts":1798742594,"hash":"3c5e9b93285f51f71451df43f1cf01aaf2910e24cbcd7122ce51bfc04e9162f2"}');
INSERT INTO public.audit VALUES (111, 'a568c8ad324a2cc55e8c2e0d0a2e3c376a04373d5c227f1aa6337cf3be0d1005', 's', false, '{"attempt":"af9fb0f1a4780a80","decision":"allow","deployment":"sample","detail":"grep -rn total src104","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"3e7460be2f2719e0447e35f5e9ff5b8d65a3ebea1fe58e343adadf81ce3aece2","prev":"3c5e9b93285f51f71451df43f1cf01aaf2910e24cbcd7122ce51bfc04e9162f2","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":111,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src104","tool":"Bash","ts":1798742594,"hash":"a568c8ad324a2cc55e8c2e0d0a2e3c376a04373d5c227f1aa6337cf3be0d1005"}');
INSERT INTO public.audit VALUES (112, 'a678aa54d9aeb9e9d8257d9badd86f36ca978af5666612ed87f10f189ff4cc47', 's', false, '{"attempt":"c8b5d7d06cccbe5a","decision":"allow","deployment":"sample","detail":"grep -rn total src105","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d35eb2302dfe740829ab3f685e1a5d425c16fc7e17214a6c4447203737d087a9","prev":"a568c8ad324a2cc55e8c2e0d0a2e3c376a04373d5c227f1aa6337cf3be0d1005","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":112,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src105","tool":"Bash","ts":1798742594,"hash":"a678aa54d9aeb9e9d8257d9badd86f36ca978af5666612ed87f10f189ff4cc47"}');
INSERT INTO public.audit VALUES (113, '01170987be2ddffcbebd3d397d78ab768b46d31b5aff10b632d6e072219fb4d0', 's', false, '{"attempt":"f3f1a07f31c4986a","decision":"allow","deployment":"sample","detail":"grep -rn total src106","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"cc49860a5e9b560a08f03c639f2113018f2d0a72818208ef50d42163e9daca81","prev":"a678aa54d9aeb9e9d8257d9badd86f36ca978af5666612ed87f10f189ff4cc47","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":113,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src106","tool":"Bash","ts":1798742594,"hash":"01170987be2ddffcbebd3d397d78ab768b46d31b5aff10b632d6e072219fb4d0"}');
INSERT INTO public.audit VALUES (114, '892a47f832631327de6cf90e84a9c4bcf195796c3693af9bd45bfaf29089fca7', 's', false, '{"attempt":"a71c2fbec056c3cf","decision":"allow","deployment":"sample","detail":"grep -rn total src107","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"14abeeb86cbf5d94afcb27ebf5ac364ebe605a3b6a646fb746c06dc1a7a9caca","prev":"01170987be2ddffcbebd3d397d78ab768b46d31b5aff10b632d6e072219fb4d0","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":114,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src107","tool":"Bash","ts":1798742594,"hash":"892a47f832631327de6cf90e84a9c4bcf195796c3693af9bd45bfaf29089fca7"}');
INSERT INTO public.audit VALUES (115, '5f51aa17c96c6fe698ae0cd7654e80d512d9252c06b21c19233953352f5f8757', 's', false, '{"attempt":"44974d10a782a359","decision":"allow","deployment":"sample","detail":"grep -rn total src108","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4455cb8210037d7b8aa20bdcf83ff9b8de5d1e056a57ffd9bdc21e971c765593","prev":"892a47f832631327de6cf90e84a9c4bcf195796c3693af9bd45bfaf29089fca7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":115,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src108","tool":"Bash","ts":1798742594,"hash":"5f51aa17c96c6fe698ae0cd7654e80d512d9252c06b21c19233953352f5f8757"}');
INSERT INTO public.audit VALUES (116, 'ab71af9986f07695d81581e3edf974a1efc53bd81d1ebb6605d01f79c153d222', 's', false, '{"attempt":"66b3bfc1503cce68","decision":"allow","deployment":"sample","detail":"grep -rn total src109","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"81e38a40960073904c20b8c06f3e87f4d6c4606880528cdfc70eca61a4307b4a","prev":"5f51aa17c96c6fe698ae0cd7654e80d512d9252c06b21c19233953352f5f8757","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":116,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src109","tool":"Bash","ts":1798742594,"hash":"ab71af9986f07695d81581e3edf974a1efc53bd81d1ebb6605d01f79c153d222"}');
INSERT INTO public.audit VALUES (117, 'd2d93ecf7678317adc70a914b6926b7456b7c041cc81bb51dc14e14c05edab2b', 's', false, '{"attempt":"1f620e74bb97537a","decision":"allow","deployment":"sample","detail":"grep -rn total src110","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"410bd703735070bb056c5097ac8a664d737bb3f25733ed6edfb77b503ebfd236","prev":"ab71af9986f07695d81581e3edf974a1efc53bd81d1ebb6605d01f79c153d222","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":117,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src110","tool":"Bash","ts":1798742594,"hash":"d2d93ecf7678317adc70a914b6926b7456b7c041cc81bb51dc14e14c05edab2b"}');
INSERT INTO public.audit VALUES (118, '131dabb54303a5a21999c0e72c2da7ea2e6b1a6f496420df200651c4012b1727', 's', false, '{"attempt":"070c7a9333871aea","decision":"allow","deployment":"sample","detail":"grep -rn total src111","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2ca2793bd35cf2e41d9ef5ed93d4eb91384a90816e9fc277530343e6938c7b84","prev":"d2d93ecf7678317adc70a914b6926b7456b7c041cc81bb51dc14e14c05edab2b","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":118,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src111","tool":"Bash","ts":1798742594,"hash":"131dabb54303a5a21999c0e72c2da7ea2e6b1a6f496420df200651c4012b1727"}');
INSERT INTO public.audit VALUES (119, '7ab5a4a23118d0e5c19667701499ab16bf068e4bf8d7386e15666d856f5d6a36', 's', false, '{"attempt":"ea68519b7d64231e","decision":"allow","deployment":"sample","detail":"grep -rn total src112","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ec9e579568d7e071d23193910bf002f33aae3864cfea5ed71592eb9dc22119c8","prev":"131dabb54303a5a21999c0e72c2da7ea2e6b1a6f496420df200651c4012b1727","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":119,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src112","tool":"Bash","ts":1798742594,"hash":"7ab5a4a23118d0e5c19667701499ab16bf068e4bf8d7386e15666d856f5d6a36"}');
INSERT INTO public.audit VALUES (120, '131c07a223b56e565706d250fa274a28ae6b7686ab6e3534b6bdefd2e7cd54ed', 's', false, '{"attempt":"16252a1683a315fe","decision":"allow","deployment":"sample","detail":"grep -rn total src113","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"91cf1f79d703d17a69d4bd02956183c45bd6c4b40d1255eff40280ab9883fc7f","prev":"7ab5a4a23118d0e5c19667701499ab16bf068e4bf8d7386e15666d856f5d6a36","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":120,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src113","tool":"Bash","ts":1798742594,"hash":"131c07a223b56e565706d250fa274a28ae6b7686ab6e3534b6bdefd2e7cd54ed"}');
INSERT INTO public.audit VALUES (121, 'bf7542b57e9f743f2f2ad91ead9208b8c815585064eb18a4774c27abd798c80d', 's', false, '{"attempt":"be6b8b84a47117a7","decision":"allow","deployment":"sample","detail":"grep -rn total src114","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"534dd182ea3b29e84a472eff98991cf6c99b2a7aa64672b7dc73dac5eb348c97","prev":"131c07a223b56e565706d250fa274a28ae6b7686ab6e3534b6bdefd2e7cd54ed","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":121,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src114","tool":"Bash","ts":1798742594,"hash":"bf7542b57e9f743f2f2ad91ead9208b8c815585064eb18a4774c27abd798c80d"}');
INSERT INTO public.audit VALUES (122, '45745c2f3b2df0660ebf7791279a0a99b69c5c413bff6136d5401e4c1888ab82', 's', false, '{"attempt":"33c1aca540ef1833","decision":"allow","deployment":"sample","detail":"grep -rn total src115","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"70c0473024f1a31f76513e1dc8ca8a0d266c1d5a9f8e13f9e1b94c2a65c1f986","prev":"bf7542b57e9f743f2f2ad91ead9208b8c815585064eb18a4774c27abd798c80d","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":122,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src115","tool":"Bash","ts":1798742594,"hash":"45745c2f3b2df0660ebf7791279a0a99b69c5c413bff6136d5401e4c1888ab82"}');
INSERT INTO public.audit VALUES (123, '44bffa9efc5b7a60942d230b1ab7df119ad602badd0ec8fab331917b2ead391a', 's', false, '{"attempt":"ddc8ca5beebba7a3","decision":"allow","deployment":"sample","detail":"grep -rn total src116","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d3143c0987f590e27cdfc62582ced592106817ca018426260c6fcb2d45e49034","prev":"45745c2f3b2df0660ebf7791279a0a99b69c5c413bff6136d5401e4c1888ab82","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":123,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src116","tool":"Bash","ts":1798742594,"hash":"44bffa9efc5b7a60942d230b1ab7df119ad602badd0ec8fab331917b2ead391a"}');
INSERT INTO public.audit VALUES (124, '3916524901bc1eaeb904d81529125538343dbc3306f633abcf450792f47a92ae', 's', false, '{"attempt":"1ed9022228f90238","decision":"allow","deployment":"sample","detail":"grep -rn total src117","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"83de88236d06d3d0c22f7586254dae6af4937059ed6698003d11cd6cd77479ff","prev":"44bffa9efc5b7a60942d230b1ab7df119ad602badd0ec8fab331917b2ead391a","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":124,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src117","tool":"Bash","ts":1798742594,"hash":"3916524901bc1eaeb904d81529125538343dbc3306f633abcf450792f47a92ae"}');
INSERT INTO public.audit VALUES (125, '6116763f4257023669588d06ada554723baa0af58684881aaac741afe3f85411', 's', false, '{"attempt":"47a44a39b313aab8","decision":"allow","deployment":"sample","detail":"grep -rn total src118","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"5b78d87cf5e8700d7bc08fb9f21a467ade81e32def924b2e03d15668b20d046b","prev":"3916524901bc1eaeb904d81529125538343dbc3306f633abcf450792f47a92ae","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":125,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src118","tool":"Bash","ts":1798742594,"hash":"6116763f4257023669588d06ada554723baa0af58684881aaac741afe3f85411"}');
INSERT INTO public.audit VALUES (126, 'dd89921cb5fbfa27de82bcbd25537607929a57ffd71f8b9b001a2008534a0ded', 's', false, '{"attempt":"1abe0feca5e0edf4","decision":"allow","deployment":"sample","detail":"grep -rn total src119","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"fb2a9c5403e6cfff5514111178d6ef9c26b174e81b42e23c08dc11aecb6d796d","prev":"6116763f4257023669588d06ada554723baa0af58684881aaac741afe3f85411","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":126,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src119","tool":"Bash","ts":1798742594,"hash":"dd89921cb5fbfa27de82bcbd25537607929a57ffd71f8b9b001a2008534a0ded"}');
INSERT INTO public.audit VALUES (127, 'a15cfa5b3853b297b0d5d7fcd556b5c9c8c1f5110f14b2e53a6190ced388015b', 's', false, '{"attempt":"24fa0367bc4c78d1","decision":"allow","deployment":"sample","detail":"grep -rn total src120","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a5fa377f75299756e35bb8576fe6976266d289fc1bb40fb4dd891158b39aaa6f","prev":"dd89921cb5fbfa27de82bcbd25537607929a57ffd71f8b9b001a2008534a0ded","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":127,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src120","tool":"Bash","ts":1798742594,"hash":"a15cfa5b3853b297b0d5d7fcd556b5c9c8c1f5110f14b2e53a6190ced388015b"}');
INSERT INTO public.audit VALUES (128, '71c5ed853d606dac06ab4a72a08d687c5ee2f0efc025aca2f8b8c973ffd105f2', 's', false, '{"attempt":"d297cd92b1651e45","decision":"allow","deployment":"sample","detail":"grep -rn total src121","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"249dff56647991a93d799286cd935161b5da23ae1f02204f1d0754c6a310a548","prev":"a15cfa5b3853b297b0d5d7fcd556b5c9c8c1f5110f14b2e53a6190ced388015b","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":128,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src121","tool":"Bash","ts":1798742594,"hash":"71c5ed853d606dac06ab4a72a08d687c5ee2f0efc025aca2f8b8c973ffd105f2"}');
INSERT INTO public.audit VALUES (129, '7edf887b043aabfd250b973bd5f8a276707ef170b81e96ef6077887c643ccfd7', 's', false, '{"attempt":"821ae74f882a7459","decision":"allow","deployment":"sample","detail":"grep -rn total src122","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"d2dd02ba3d7dbb53ef21a023d5c0b5c413d819fe2f8ecbf6d5d36ad1076c1e7f","prev":"71c5ed853d606dac06ab4a72a08d687c5ee2f0efc025aca2f8b8c973ffd105f2","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":129,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src122","tool":"Bash","ts":1798742594,"hash":"7edf887b043aabfd250b973bd5f8a276707ef170b81e96ef6077887c643ccfd7"}');
INSERT INTO public.audit VALUES (130, '9d624c6c786bc0a1c177dd5731d548c7f5c9f331e5503f5a45fb7aac91a4e727', 's', false, '{"attempt":"2d3c7f6d0dcc8315","decision":"allow","deployment":"sample","detail":"grep -rn total src123","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6aa40d8dc44521e5acbc5c88436d08d73412c5fd34065e46035eee140ed36fa7","prev":"7edf887b043aabfd250b973bd5f8a276707ef170b81e96ef6077887c643ccfd7","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":130,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src123","tool":"Bash","ts":1798742594,"hash":"9d624c6c786bc0a1c177dd5731d548c7f5c9f331e5503f5a45fb7aac91a4e727"}');
INSERT INTO public.audit VALUES (131, '438252837437588ad16e84c0e03cf00aeb30398f2d889ec561dceea98fd8ce60', 's', false, '{"attempt":"360e461871f5685e","decision":"allow","deployment":"sample","detail":"grep -rn total src124","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6bf105799d4b3d9638b16b1ed82ee52a07f7bf66fb4e9f6f1f54e794a9a1eee1","prev":"9d624c6c786bc0a1c177dd5731d548c7f5c9f331e5503f5a45fb7aac91a4e727","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":131,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src124","tool":"Bash","ts":1798742594,"hash":"438252837437588ad16e84c0e03cf00aeb30398f2d889ec561dceea98fd8ce60"}');
INSERT INTO public.audit VALUES (132, '25da95f187fde0e28a22d09b65d147b59921875d3f55cff2c77b749fdb218787', 's', false, '{"attempt":"8b9e8007ea35136b","decision":"allow","deployment":"sample","detail":"grep -rn total src125","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"279099a374ff7e2377bf825febf92984b8920b5da424ed1875c308e1a7b5ccf8","prev":"438252837437588ad16e84c0e03cf00aeb30398f2d889ec561dceea98fd8ce60","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":132,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src125","tool":"Bash","ts":1798742594,"hash":"25da95f187fde0e28a22d09b65d147b59921875d3f55cff2c77b749fdb218787"}');
INSERT INTO public.audit VALUES (133, 'f6b67b2d64cac70f3a8ef846cbb7b4883746de0f1ac92dfc1d6d0cdbb7276f5b', 's', false, '{"attempt":"137d9ee6a2561991","decision":"allow","deployment":"sample","detail":"grep -rn total src126","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"198180626f9b66e83d53748877dabc167efb31f16960514cca11a19f10f5da9d","prev":"25da95f187fde0e28a22d09b65d147b59921875d3f55cff2c77b749fdb218787","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":133,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src126","tool":"Bash","ts":1798742594,"hash":"f6b67b2d64cac70f3a8ef846cbb7b4883746de0f1ac92dfc1d6d0cdbb7276f5b"}');
INSERT INTO public.audit VALUES (134, '72522624ba2ee4be3e58d73cf340aa38930209c8183834d948a79a10e238efeb', 's', false, '{"attempt":"b755efd515ea2135","decision":"allow","deployment":"sample","detail":"grep -rn total src127","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"a27f020efdde451989c298a0cbcfd5a813346512c5cdd5ebf6edec0f75a4e998","prev":"f6b67b2d64cac70f3a8ef846cbb7b4883746de0f1ac92dfc1d6d0cdbb7276f5b","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":134,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src127","tool":"Bash","ts":1798742594,"hash":"72522624ba2ee4be3e58d73cf340aa38930209c8183834d948a79a10e238efeb"}');
INSERT INTO public.audit VALUES (135, '1e925882d83559353734c410bfee261ac6bb539605a3fd78cb14ca8baf0e731e', 's', false, '{"attempt":"ef55bf3b3be3e85d","decision":"allow","deployment":"sample","detail":"grep -rn total src128","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"98c814881bfb8d18403a0ce785579ccd6d8e8ad654e12063e08759dda9a96a88","prev":"72522624ba2ee4be3e58d73cf340aa38930209c8183834d948a79a10e238efeb","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":135,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src128","tool":"Bash","ts":1798742594,"hash":"1e925882d83559353734c410bfee261ac6bb539605a3fd78cb14ca8baf0e731e"}');
INSERT INTO public.audit VALUES (136, '281f05da0c051cd21a0c42300d753bd224439776c3e394f3cfaa6c62f643d4ee', 's', false, '{"attempt":"39e439dec15d0d0b","decision":"allow","deployment":"sample","detail":"grep -rn total src129","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f3a57852cc13ccb58f5cc19cf7a7f734e0f8132e650f4fadae14178965a7fd66","prev":"1e925882d83559353734c410bfee261ac6bb539605a3fd78cb14ca8baf0e731e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":136,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src129","tool":"Bash","ts":1798742594,"hash":"281f05da0c051cd21a0c42300d753bd224439776c3e394f3cfaa6c62f643d4ee"}');
INSERT INTO public.audit VALUES (137, '9f55da81068b0ccdf57d13d978d62df38a47bd44eed733fd86100504436c8f1e', 's', true, '{"attempt":"deae51f1506495d7","decision":"deny","deployment":"sample","detail":"terraform apply","effects":["network","exec"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"4aaf988733fbdde791dd50a1ed17950a1e6f15a2cc3a9f18087c9e107d476bae","prev":"281f05da0c051cd21a0c42300d753bd224439776c3e394f3cfaa6c62f643d4ee","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"rule 1 of policy.json denies command \"terraform apply\": open a pull request instead","role":null,"rule":"rule 1","seq":137,"sid":"s","source":"policy","summary":"Bash — command=terraform apply","tool":"Bash","ts":1798742594,"hash":"9f55da81068b0ccdf57d13d978d62df38a47bd44eed733fd86100504436c8f1e"}');
INSERT INTO public.audit VALUES (138, '2bb4c92854cb3c37bf89ff108b8c3ddd0ef017b646743f40d4dec77fb5b6c2fc', 's', false, '{"attempt":"b4bb6cfa72d1f6b1","decision":"ask","deployment":"sample","detail":"npm run build","effects":["read","build"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891","prev":"9f55da81068b0ccdf57d13d978d62df38a47bd44eed733fd86100504436c8f1e","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"npm run runs the project''s code","req_id":"04YkKpoaeieeoUCD","role":null,"rule":"careful","seq":138,"sid":"s","source":"preset","summary":"Bash — command=npm run build","tool":"Bash","ts":1798742594,"hash":"2bb4c92854cb3c37bf89ff108b8c3ddd0ef017b646743f40d4dec77fb5b6c2fc"}');
INSERT INTO public.audit VALUES (139, '0ddf9df1707240192b9577f05cd00595cb21468ab424a3283dacb965e312ba83', 's', true, '{"decision":"allow","deployment":"sample","detail":"npm run build","effects":["read","build"],"event":"decision","kind":"session","model":"claude-sonnet-4-5","operator":"token","payload_hash":"854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891","prev":"2bb4c92854cb3c37bf89ff108b8c3ddd0ef017b646743f40d4dec77fb5b6c2fc","project":"/tmp/TestFreezeRelease2538439164/001/project","req_id":"04YkKpoaeieeoUCD","role":"operator","seq":139,"sid":"s","source":"operator","summary":"Bash — command=npm run build","tool":"Bash","ts":1798742594,"waited_ms":10,"hash":"0ddf9df1707240192b9577f05cd00595cb21468ab424a3283dacb965e312ba83"}');
INSERT INTO public.audit VALUES (140, '5065209f82b195c50d8f93f2029decf7f77f4b44a80e20be8dc70e525154effc', '', true, '{"decision":"allow","deployment":"sample","event":"grant","operator":"token","payload_hash":"8d2fe019df0ea7a647db4b40aa673e48b77a8789d0360acc50bafa74dd8c7746","prev":"0ddf9df1707240192b9577f05cd00595cb21468ab424a3283dacb965e312ba83","project":"/tmp/TestFreezeRelease2538439164/001/project","role":"operator","rule":"gprgoviv","seq":140,"source":"gate","summary":"npm run … (read, build), for the scope \"project\"","tool":"agentboard:grant","ts":1798742594,"hash":"5065209f82b195c50d8f93f2029decf7f77f4b44a80e20be8dc70e525154effc"}');
INSERT INTO public.audit VALUES (141, '74f944b8ac40f3f119546235de305741436df64be0c4198b57d340dc7f4b1f0c', 's', false, '{"attempt":"7b693c4ad9858310","decision":"ask","deployment":"sample","detail":"git push","effects":["network","exec"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0","prev":"5065209f82b195c50d8f93f2029decf7f77f4b44a80e20be8dc70e525154effc","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"git push publishes commits","req_id":"dPEOQCcPdPw5HJnY","role":null,"rule":"careful","seq":141,"sid":"s","source":"preset","summary":"Bash — command=git push","tool":"Bash","ts":1798742594,"hash":"74f944b8ac40f3f119546235de305741436df64be0c4198b57d340dc7f4b1f0c"}');
INSERT INTO public.audit VALUES (142, '807c7b2351e3149e811d484f7e8d489e9ebe386e21c8136558fd6e5fc49120e8', 's', true, '{"decision":"deny","deployment":"sample","detail":"git push","effects":["network","exec"],"event":"decision","kind":"session","model":"claude-sonnet-4-5","operator":"token","payload_hash":"c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0","prev":"74f944b8ac40f3f119546235de305741436df64be0c4198b57d340dc7f4b1f0c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"not yet","req_id":"dPEOQCcPdPw5HJnY","role":"operator","seq":142,"sid":"s","source":"operator","summary":"Bash — command=git push","tool":"Bash","ts":1798742594,"waited_ms":9,"hash":"807c7b2351e3149e811d484f7e8d489e9ebe386e21c8136558fd6e5fc49120e8"}');
INSERT INTO public.audit VALUES (143, '5014b948b73f42fb6bee936145f54e3dd298c801725faa0c51ae416aea5b5364', 'client', false, '{"decision":"pass","deployment":"sample","detail":"/etc/hosts","effects":["read"],"event":"call","kind":"implementer","payload_hash":"804355be10f24310308941251e742c7845dc345fd8befa3df8fb4cee6ce56d30","prev":"807c7b2351e3149e811d484f7e8d489e9ebe386e21c8136558fd6e5fc49120e8","reason":"it changes nothing","role":null,"rule":"careful","seq":143,"sid":"client","source":"preset","summary":"Read — file_path=/etc/hosts","tool":"Read","ts":1798742594,"hash":"5014b948b73f42fb6bee936145f54e3dd298c801725faa0c51ae416aea5b5364"}');
INSERT INTO public.audit VALUES (144, '3e53d2ea902a446548666563909c92894b9d6dc25bd5c1ce489c86c9a08ac952', 'client', true, '{"decision":"allow","deployment":"sample","event":"call","kind":"implementer","payload_hash":"9a2459833a68cadccc54721c416783460466350558616296ce74916faffdb4b3","prev":"5014b948b73f42fb6bee936145f54e3dd298c801725faa0c51ae416aea5b5364","role":null,"rule":"pings","seq":144,"sid":"client","source":"quota","summary":"ping","tool":"ping","ts":1798742594,"hash":"3e53d2ea902a446548666563909c92894b9d6dc25bd5c1ce489c86c9a08ac952"}');
INSERT INTO public.audit VALUES (145, '0af6bfc71ffb89795d6d4551690b4701787ff83f2c2c2637efcced7043827cbb', '', true, '{"decision":"allow","deployment":"sample","detail":"cadb0eec-3aec-498d-9151-26a0fbbd7b10","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"3e53d2ea902a446548666563909c92894b9d6dc25bd5c1ce489c86c9a08ac952","project":"/tmp/TestFreezeRelease2538439164/001/project","role":null,"seq":145,"source":"gate","summary":"task cadb0eec: Created","tool":"agentboard:task","ts":1798742594,"hash":"0af6bfc71ffb89795d6d4551690b4701787ff83f2c2c2637efcced7043827cbb"}');
INSERT INTO public.audit VALUES (146, '676d2d1fb0933c777ec357a955ed83864680978841a072849384e2bac5fe375f', '', true, '{"decision":"allow","deployment":"sample","detail":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"0af6bfc71ffb89795d6d4551690b4701787ff83f2c2c2637efcced7043827cbb","project":"/tmp/TestFreezeRelease2538439164/001/project","role":null,"seq":146,"source":"gate","summary":"task 75f952db: Created","tool":"agentboard:task","ts":1798742594,"hash":"676d2d1fb0933c777ec357a955ed83864680978841a072849384e2bac5fe375f"}');
INSERT INTO public.audit VALUES (147, '780aaeac213811bfc4c1c3169ab7ef97ac868d3f0148f17ebe69680bdcb7dfc5', '', true, '{"decision":"allow","deployment":"sample","detail":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"676d2d1fb0933c777ec357a955ed83864680978841a072849384e2bac5fe375f","project":"/tmp/TestFreezeRelease2538439164/001/project","role":null,"seq":147,"source":"gate","summary":"task 75f952db: Blocked: wait for the version number","tool":"agentboard:task","ts":1798742594,"hash":"780aaeac213811bfc4c1c3169ab7ef97ac868d3f0148f17ebe69680bdcb7dfc5"}');
INSERT INTO public.audit VALUES (148, 'c98b1d5c595ad548bb3e26ee2151bf182c52734a714c302c1855b060e1ea6cad', '', true, '{"decision":"allow","deployment":"sample","detail":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","event":"task","operator":"token","payload_hash":"cdab61575d6a0dcf801e9f3660d754bbe855cd51e78787d7c6f97fa3c709c0d0","prev":"780aaeac213811bfc4c1c3169ab7ef97ac868d3f0148f17ebe69680bdcb7dfc5","project":"/tmp/TestFreezeRelease2538439164/001/project","role":null,"seq":148,"source":"gate","summary":"task 75f952db: Status changed to blocked","tool":"agentboard:task","ts":1798742594,"hash":"c98b1d5c595ad548bb3e26ee2151bf182c52734a714c302c1855b060e1ea6cad"}');
INSERT INTO public.audit VALUES (149, 'fe2d8285a6ef1609acfc2b1edf2aec5c06a6c916e6ce7bd5949793946ba5968d', '', true, '{"decision":"allow","deployment":"sample","event":"token","operator":"token","payload_hash":"725e27f975b0a235c609e5b3519f427b1f58b8012ddaea79271eaeebd3ab5b2f","prev":"c98b1d5c595ad548bb3e26ee2151bf182c52734a714c302c1855b060e1ea6cad","role":"operator","seq":149,"source":"gate","summary":"issued laptop''s agent token (id 7d45cgeubghs)","tool":"agentboard:token","ts":1798742594,"hash":"fe2d8285a6ef1609acfc2b1edf2aec5c06a6c916e6ce7bd5949793946ba5968d"}');
INSERT INTO public.audit VALUES (150, '0660fee02a2bfaadaa1a7694dfd1f025a7504cb30385e3e72d9f2c83cc0e8fb1', '', true, '{"decision":"allow","deployment":"sample","detail":"agentboard/mf6tasyg+80465e8b+AZ209o2kcrisfBy0b+fGBZNgff03dti0picHRzBDyDan","event":"joined","operator":"laptop","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"fe2d8285a6ef1609acfc2b1edf2aec5c06a6c916e6ce7bd5949793946ba5968d","role":null,"seq":150,"source":"gate","summary":"laptop has joined","tool":"agentboard:joined","ts":1798742594,"hash":"0660fee02a2bfaadaa1a7694dfd1f025a7504cb30385e3e72d9f2c83cc0e8fb1"}');
INSERT INTO public.audit VALUES (151, '1752d7174cbcf824762281999ec1a7e8abf16c45b82464cc8f30da3f04d73052', '', true, '{"decision":"allow","deployment":"sample","event":"joined","operator":"laptop","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"0660fee02a2bfaadaa1a7694dfd1f025a7504cb30385e3e72d9f2c83cc0e8fb1","role":null,"seq":151,"source":"gate","summary":"laptop has left","tool":"agentboard:joined","ts":1798742594,"hash":"1752d7174cbcf824762281999ec1a7e8abf16c45b82464cc8f30da3f04d73052"}');
INSERT INTO public.audit VALUES (152, '4697520a1831eb08e80eae6322bcd0a1611d6289cca0d5f7eeccf800430671d0', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"MQMh2Mc4Z8HpIm6p22mHvZtnkG3M+F/x55zvrx5c61M= OjtKWdxuOT49Xxo2Ouxl+hR9atw3vS5NCr4cIxbtZlw= CpAQ697koisXY5taF4DVbFCLPoF6XeVQm57FWD2mKVw= f7dbYl/r/HXAqLFkFXLzdat29M7PxHWdlBahaMpSt9w= QLrx0Km7QPAwn6cqVrnk6SbzmATmOvV9QmEjIbsjUZ8=","key":"agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF","note":"agentboard/ge4bvjvr\n151\nYQj/9MdbbsFs1CHhmCZM1YPqlPemzixJXoqfQZoPYl8=\nentry accc435546fc6ebe3fcbdcd6b799e8837d3eb60c411c3a05a76c51a99c5ebd12\n\n— agentboard/ge4bvjvr GsRwgYLFZ8UhbIzqCgRxN/AmSDDzAhFiND50IvgzU13NoYblKhYH5zA9hXmY1TDovUxgpTlJA6GXEad+oosO2WrRegU=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"1752d7174cbcf824762281999ec1a7e8abf16c45b82464cc8f30da3f04d73052","role":null,"seq":152,"source":"gate","summary":"signed up to entry 151","tool":"agentboard:checkpoint","ts":1798742624,"hash":"4697520a1831eb08e80eae6322bcd0a1611d6289cca0d5f7eeccf800430671d0"}');
INSERT INTO public.audit VALUES (153, 'e0c46e502b9a54c29aa1ec3e7f0fc3b38fc306757f9b3493e290e69912e56aff', '', true, '{"decision":"allow","deployment":"sample","event":"token","operator":"token","payload_hash":"725e27f975b0a235c609e5b3519f427b1f58b8012ddaea79271eaeebd3ab5b2f","prev":"4697520a1831eb08e80eae6322bcd0a1611d6289cca0d5f7eeccf800430671d0","role":"operator","seq":153,"source":"gate","summary":"issued wall-screen''s viewer token (id 3mtuldye6tct)","tool":"agentboard:token","ts":1798742624,"hash":"e0c46e502b9a54c29aa1ec3e7f0fc3b38fc306757f9b3493e290e69912e56aff"}');
INSERT INTO public.audit VALUES (154, '2bd83c35448ed105158749f353cabe5bcfb133d036e4315565041043a42bfa82', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"MQMh2Mc4Z8HpIm6p22mHvZtnkG3M+F/x55zvrx5c61M= OjtKWdxuOT49Xxo2Ouxl+hR9atw3vS5NCr4cIxbtZlw= uVqjIQvyrgwzfGAHIGCMHMzBmxeIQet1lxxUqu8JIMs= roFTAcFhCraRwilhWd2JYJ0NYeV0uejdGVbvp7qwINQ=","key":"agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF","note":"agentboard/ge4bvjvr\n153\nWuIoNHw9kwAoHSdWrXeTXyktpux+zlXFrivfrRJPIv8=\nentry 86563694eed72181b6b75f77b9eb94a0a13c68668172b232bd7f0877edb41ae6\n\n— agentboard/ge4bvjvr GsRwgQ1BloUl4sGxM0qsSSnBriPWFOR69Jq6G7M74LXcDu5fHnAiIGCz7hHRtsZCP5Jrs67j5U6jtzV+zc9KVvsHeAI=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"e0c46e502b9a54c29aa1ec3e7f0fc3b38fc306757f9b3493e290e69912e56aff","role":null,"seq":154,"source":"gate","summary":"signed up to entry 153","tool":"agentboard:checkpoint","ts":1798742624,"hash":"2bd83c35448ed105158749f353cabe5bcfb133d036e4315565041043a42bfa82"}');
INSERT INTO public.audit VALUES (155, 'bd21f0046e7d8b4dde6d386dc80effa7978d9ded5520ac175e66ecb2ee986f12', '', true, '{"decision":"allow","deployment":"sample","event":"control","operator":"owner","payload_hash":"0c2aca8226158f935f9bbf3a45b811b3cb875bcc84c1a68c6139f0ab1f5076f7","prev":"2bd83c35448ed105158749f353cabe5bcfb133d036e4315565041043a42bfa82","role":"operator","seq":155,"source":"gate","summary":"the broker was stopped","tool":"agentboard:control","ts":1798742624,"hash":"bd21f0046e7d8b4dde6d386dc80effa7978d9ded5520ac175e66ecb2ee986f12"}');
INSERT INTO public.audit VALUES (156, '814a07221c2fbdec54bb21ec29974ae741ebf3d3ac995e65d515788e3e926984', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"MQMh2Mc4Z8HpIm6p22mHvZtnkG3M+F/x55zvrx5c61M= OjtKWdxuOT49Xxo2Ouxl+hR9atw3vS5NCr4cIxbtZlw= uVqjIQvyrgwzfGAHIGCMHMzBmxeIQet1lxxUqu8JIMs= ScxWKFa+BftQ/4UN0289ew99VdJOfI69CqKc3W6I4Wc= vAYCiUxWBEDo4DkdPToIX6+5nqTQJ3Q+hq7/WIM6eV0=","key":"agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF","note":"agentboard/ge4bvjvr\n155\nMu7W7UOlLSm27Yi11yzLObf0KEP7gHoYJaaumOHSU/0=\nentry 67e3b9f8ae6c85321cc8c2125bcb6c53f10b05996c3f95d539427bc780cfcaee\n\n— agentboard/ge4bvjvr GsRwgZxNLNPz2nfV2Jsoer0L8eSF+bJVUdLk8vC/+V6ZGPXiHaEtbmp9q9LuKYY5pcY2fnlH9UXHPrWbS3MePnYxcgc=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"bd21f0046e7d8b4dde6d386dc80effa7978d9ded5520ac175e66ecb2ee986f12","role":null,"seq":156,"source":"gate","summary":"signed up to entry 155","tool":"agentboard:checkpoint","ts":1798742624,"hash":"814a07221c2fbdec54bb21ec29974ae741ebf3d3ac995e65d515788e3e926984"}');
INSERT INTO public.audit VALUES (157, '884adadef326bf50c84dc002933e1313f4748d434aed1ffd2ba428a9c74dca64', '', true, '{"decision":"allow","deployment":"sample","event":"control","operator":"owner","payload_hash":"0c2aca8226158f935f9bbf3a45b811b3cb875bcc84c1a68c6139f0ab1f5076f7","prev":"814a07221c2fbdec54bb21ec29974ae741ebf3d3ac995e65d515788e3e926984","role":"operator","seq":157,"source":"gate","summary":"the broker was stopped","tool":"agentboard:control","ts":1798742624,"hash":"884adadef326bf50c84dc002933e1313f4748d434aed1ffd2ba428a9c74dca64"}');
INSERT INTO public.audit VALUES (158, '21be3a71aececabe32c76e217497d9f9182a56f6e96da5bcc6c241caa2a0b882', '', false, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"MQMh2Mc4Z8HpIm6p22mHvZtnkG3M+F/x55zvrx5c61M= OjtKWdxuOT49Xxo2Ouxl+hR9atw3vS5NCr4cIxbtZlw= uVqjIQvyrgwzfGAHIGCMHMzBmxeIQet1lxxUqu8JIMs= sEQWI0ioTn6Lfgu7/IYaIlVx83j2CkS2WkXLjDbLWsM= N/wZ8vf7c/HKU3reSK6FDWk2aQJBssnRQA6CzsC/d0k=","key":"agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF","note":"agentboard/ge4bvjvr\n157\nvE4KiVuN+omOF+0vrTiI7KkHTWADsCUYbKGIZIYEAU0=\nentry ee9de080332408c6ec3ec234688acc75cbe439de1676ba1c6999798297570bc3\n\n— agentboard/ge4bvjvr GsRwgYdLNgonza9BuXJv+tsplmSyCao5ArDO4tBzjuaL/t8I9p2lA551hOvgoMdbL88KVXCUPVvCSl2/h92CIRN6BgQ=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"884adadef326bf50c84dc002933e1313f4748d434aed1ffd2ba428a9c74dca64","role":null,"seq":158,"source":"gate","summary":"signed up to entry 157","tool":"agentboard:checkpoint","ts":1798742624,"hash":"21be3a71aececabe32c76e217497d9f9182a56f6e96da5bcc6c241caa2a0b882"}');
INSERT INTO public.audit VALUES (1, '7b40687ad55700906826169a0724f1b4e5caaab3ce5573d6b7c1b45b332b8f28', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:dff0363bbc023c3e92a3f6d5d8db970f40fe64791e10861728db969690f7aba4","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"GENESIS","role":null,"rule":"config.json","seq":1,"source":"gate","summary":"config.json is in force","tool":"agentboard:policy","ts":1798742594,"hash":"7b40687ad55700906826169a0724f1b4e5caaab3ce5573d6b7c1b45b332b8f28"}');
INSERT INTO public.audit VALUES (2, 'a7017d6f51eaf678d5caddcf6c701757b29f7584dd60c22db17c760d784d6375', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:0103d990aedd7b355c92e37fbf81888f633f8840d4e6663b52832b5b82ec4de3","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"7b40687ad55700906826169a0724f1b4e5caaab3ce5573d6b7c1b45b332b8f28","role":null,"rule":"models.json","seq":2,"source":"gate","summary":"models.json is in force","tool":"agentboard:policy","ts":1798742594,"hash":"a7017d6f51eaf678d5caddcf6c701757b29f7584dd60c22db17c760d784d6375"}');
INSERT INTO public.audit VALUES (3, '63b828bd9d24bd8254aba4dc1151425541979f88087542636a2a0b64e06faa6f', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:517b0c643f8b477fd62ae4c1d69da134a316c04787581ae4d71e3d132641d108","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"a7017d6f51eaf678d5caddcf6c701757b29f7584dd60c22db17c760d784d6375","role":null,"rule":"policy.json","seq":3,"source":"gate","summary":"policy.json is in force","tool":"agentboard:policy","ts":1798742594,"hash":"63b828bd9d24bd8254aba4dc1151425541979f88087542636a2a0b64e06faa6f"}');
INSERT INTO public.audit VALUES (4, '2cd741a0474c52426f929dc45465de7582a388de1d0d1c20aa2277a3424294eb', '', true, '{"decision":"pass","deployment":"sample","detail":"none -> sha256:04bd6c0e01457552718b76daaa0d32a0e73fb5a8ca68a10b6a37ef07cb4a607c","event":"policy","payload_hash":"eaa2f591a0c3835eedbf540ab025b01d9f304e4de3a6a4baa259969fec8e146d","prev":"63b828bd9d24bd8254aba4dc1151425541979f88087542636a2a0b64e06faa6f","role":null,"rule":"programs/shipit.yaml","seq":4,"source":"gate","summary":"programs/shipit.yaml is in force","tool":"agentboard:policy","ts":1798742594,"hash":"2cd741a0474c52426f929dc45465de7582a388de1d0d1c20aa2277a3424294eb"}');
INSERT INTO public.audit VALUES (5, '73bb65fcec8acbcc97b8f8a019b9d184afc3a4511df9528e9bde250a5b7f8528', '', true, '{"decision":"allow","deployment":"sample","event":"trust","operator":"token","payload_hash":"23c2d9f8a354bbae5c3262669705f13320a46f7c876d826666da9a34870b4ba1","prev":"2cd741a0474c52426f929dc45465de7582a388de1d0d1c20aa2277a3424294eb","project":"/tmp/TestFreezeRelease2538439164/001/project","role":"operator","seq":5,"source":"gate","summary":"/tmp/TestFreezeRelease2538439164/001/project/.agentboard with hash d49cc7fc4bbe6d826ab51d2ec50d337a25f0d80ff86d41da2bdaa65e31d100e0","tool":"agentboard:trust","ts":1798742594,"hash":"73bb65fcec8acbcc97b8f8a019b9d184afc3a4511df9528e9bde250a5b7f8528"}');
INSERT INTO public.audit VALUES (6, '8f5f19ec9d8014bd607a42a913ec79443c2d3d1a12b279e1c23ec37164ba1a8f', 's', false, '{"attempt":"7841403d33f5f2f4","decision":"allow","deployment":"sample","detail":"grep -rn total src0","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"86df12458b639763123f15e3fd3bf670293eb15a2a61c7d04a345931b9828b6e","prev":"73bb65fcec8acbcc97b8f8a019b9d184afc3a4511df9528e9bde250a5b7f8528","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":6,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src0","tool":"Bash","ts":1798742594,"hash":"8f5f19ec9d8014bd607a42a913ec79443c2d3d1a12b279e1c23ec37164ba1a8f"}');
INSERT INTO public.audit VALUES (7, 'dbf85180a6f9c895028ddf002c029b9bfa0fad717363697afabeb4f1eb009f58', 's', false, '{"attempt":"4217e7ba5b11c49e","decision":"allow","deployment":"sample","detail":"grep -rn total src1","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"67d24fcf907ff4aacedd13860ccd7dafdb7e69dc695fd728e6e478b4c77df2bf","prev":"8f5f19ec9d8014bd607a42a913ec79443c2d3d1a12b279e1c23ec37164ba1a8f","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":7,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src1","tool":"Bash","ts":1798742594,"hash":"dbf85180a6f9c895028ddf002c029b9bfa0fad717363697afabeb4f1eb009f58"}');
INSERT INTO public.audit VALUES (8, 'ff7539f989ec192d458de76e31c361b959ec0da689cce1bedfb5c74bc2118a96', 's', false, '{"attempt":"2e28a7d7c4cd7d10","decision":"allow","deployment":"sample","detail":"grep -rn total src2","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"f0515005610b7ac09423d766f937cb777b847b71cdd512119d6efccbed2afb96","prev":"dbf85180a6f9c895028ddf002c029b9bfa0fad717363697afabeb4f1eb009f58","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":8,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src2","tool":"Bash","ts":1798742594,"hash":"ff7539f989ec192d458de76e31c361b959ec0da689cce1bedfb5c74bc2118a96"}');
INSERT INTO public.audit VALUES (9, 'bfba124f9d02e492c0d5b8be00e204c3a24b9eac44eb7de18a2c72f51192eb43', 's', false, '{"attempt":"25ff8fd6e2ed03d8","decision":"allow","deployment":"sample","detail":"grep -rn total src3","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0f83ac9a950a94f2001692c97d3110b748b29566394f32d578980880e2727c26","prev":"ff7539f989ec192d458de76e31c361b959ec0da689cce1bedfb5c74bc2118a96","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":9,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src3","tool":"Bash","ts":1798742594,"hash":"bfba124f9d02e492c0d5b8be00e204c3a24b9eac44eb7de18a2c72f51192eb43"}');
INSERT INTO public.audit VALUES (10, '9e065d3beec18d96a11a1eb3cb36eb5b33958bbd6681f250bb3b522af443f551', 's', false, '{"attempt":"7f6e38933deaee40","decision":"allow","deployment":"sample","detail":"grep -rn total src4","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"e4a5ed0e349e40c9313a682756dd8bfc8617c883d48568e6cb91d2859112d3f8","prev":"bfba124f9d02e492c0d5b8be00e204c3a24b9eac44eb7de18a2c72f51192eb43","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":10,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src4","tool":"Bash","ts":1798742594,"hash":"9e065d3beec18d96a11a1eb3cb36eb5b33958bbd6681f250bb3b522af443f551"}');
INSERT INTO public.audit VALUES (11, 'eb8d962127c13d9f7b3860a7fe618107a90987e6760e18cb4f34ca91e315dbf3', 's', false, '{"attempt":"1c7d5b09530db0d9","decision":"allow","deployment":"sample","detail":"grep -rn total src5","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"b997d1bedba3cb1b05227adf90e23692019f2a6f493730cbb9f0ac42cbd1fb39","prev":"9e065d3beec18d96a11a1eb3cb36eb5b33958bbd6681f250bb3b522af443f551","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":11,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src5","tool":"Bash","ts":1798742594,"hash":"eb8d962127c13d9f7b3860a7fe618107a90987e6760e18cb4f34ca91e315dbf3"}');
INSERT INTO public.audit VALUES (12, '18a6f92560a19d238410bdd41bb36c8fdcab54b20f191a4c6ff2b35d7aa14ac9', 's', false, '{"attempt":"e818fe2f9de466be","decision":"allow","deployment":"sample","detail":"grep -rn total src6","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"6a81f1ab98f4fe39ec13b8b684b0fde60867ccb73a8dc19b925a053d87be4256","prev":"eb8d962127c13d9f7b3860a7fe618107a90987e6760e18cb4f34ca91e315dbf3","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":12,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src6","tool":"Bash","ts":1798742594,"hash":"18a6f92560a19d238410bdd41bb36c8fdcab54b20f191a4c6ff2b35d7aa14ac9"}');
INSERT INTO public.audit VALUES (13, '3d63b8334495f25eea2429c98a320067f9cee32fe46c37f5d9e7a59beca4ae5c', 's', false, '{"attempt":"933ae3e788d0c432","decision":"allow","deployment":"sample","detail":"grep -rn total src7","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"de0bd247eb393c618382d3ec0a2b6354955bd99405a4bb8b030c90121b934716","prev":"18a6f92560a19d238410bdd41bb36c8fdcab54b20f191a4c6ff2b35d7aa14ac9","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":13,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src7","tool":"Bash","ts":1798742594,"hash":"3d63b8334495f25eea2429c98a320067f9cee32fe46c37f5d9e7a59beca4ae5c"}');
INSERT INTO public.audit VALUES (14, 'da35a05deaae759066c4a8724d7028a7efd0ff203a8b04870c4ec32c976d3981', 's', false, '{"attempt":"22642add680be92a","decision":"allow","deployment":"sample","detail":"grep -rn total src8","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"41516f5276855afce4490e921ad48e7b9515310281209ef7e6b057a46b4dda66","prev":"3d63b8334495f25eea2429c98a320067f9cee32fe46c37f5d9e7a59beca4ae5c","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":14,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src8","tool":"Bash","ts":1798742594,"hash":"da35a05deaae759066c4a8724d7028a7efd0ff203a8b04870c4ec32c976d3981"}');
INSERT INTO public.audit VALUES (15, 'df2c39ac405e464ce1606e796d70956061137b649bc7050bd45f1cdbf409c515', 's', false, '{"attempt":"c62e3aedf392904d","decision":"allow","deployment":"sample","detail":"grep -rn total src9","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"8116b89b7bc4f7b970712c2cbefa51d4bacad79ea471fd630746d4c79ead0278","prev":"da35a05deaae759066c4a8724d7028a7efd0ff203a8b04870c4ec32c976d3981","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":15,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src9","tool":"Bash","ts":1798742594,"hash":"df2c39ac405e464ce1606e796d70956061137b649bc7050bd45f1cdbf409c515"}');
INSERT INTO public.audit VALUES (16, 'a7ae786cf0c6e042b36788cd01fa632926121c773ca58c8ce3ef9c79d6970efb', 's', false, '{"attempt":"46698dae8d812cba","decision":"allow","deployment":"sample","detail":"grep -rn total src10","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2d6ca905a44d7732f3747eacf3765abcbb243a6dd313123d4675d763d3b783fd","prev":"df2c39ac405e464ce1606e796d70956061137b649bc7050bd45f1cdbf409c515","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":16,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src10","tool":"Bash","ts":1798742594,"hash":"a7ae786cf0c6e042b36788cd01fa632926121c773ca58c8ce3ef9c79d6970efb"}');
INSERT INTO public.audit VALUES (17, 'df2457dd217e6e35271e68b2da6c1acb1481c091fab8d99224be7f125ca18108', 's', false, '{"attempt":"0eaf0bbb9095770d","decision":"allow","deployment":"sample","detail":"grep -rn total src11","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"2c98ea677e28691991a712114f75a203b09bf1141ee831b3c43a857cf064479a","prev":"a7ae786cf0c6e042b36788cd01fa632926121c773ca58c8ce3ef9c79d6970efb","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":17,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src11","tool":"Bash","ts":1798742594,"hash":"df2457dd217e6e35271e68b2da6c1acb1481c091fab8d99224be7f125ca18108"}');
INSERT INTO public.audit VALUES (18, 'e5ed3e4f8a49991a2affe7152dea1dd3643dab7269a2da14b88139cfd13a79e3', 's', false, '{"attempt":"bbe652b42957fcdd","decision":"allow","deployment":"sample","detail":"grep -rn total src12","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"0bef6267d8ec9b0fcdf56c9618ec140c356b932d63451362371efd11665e3ca7","prev":"df2457dd217e6e35271e68b2da6c1acb1481c091fab8d99224be7f125ca18108","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":18,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src12","tool":"Bash","ts":1798742594,"hash":"e5ed3e4f8a49991a2affe7152dea1dd3643dab7269a2da14b88139cfd13a79e3"}');
INSERT INTO public.audit VALUES (19, '4fa19eb2e091efd1e77bf88353b463045c50d063785fb4f4f1d6367c97a69f31', 's', false, '{"attempt":"f129eafd112ee00b","decision":"allow","deployment":"sample","detail":"grep -rn total src13","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"27b39fc1c35c27310bfcd19d21990d76f7d5e617a0b8ac72446e8b39c685c98d","prev":"e5ed3e4f8a49991a2affe7152dea1dd3643dab7269a2da14b88139cfd13a79e3","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":19,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src13","tool":"Bash","ts":1798742594,"hash":"4fa19eb2e091efd1e77bf88353b463045c50d063785fb4f4f1d6367c97a69f31"}');
INSERT INTO public.audit VALUES (20, '52011f132455a223ca4b54b967c211418974ccf0b9da36a678b843b649f35df0', 's', false, '{"attempt":"17f4b8152726c2fa","decision":"allow","deployment":"sample","detail":"grep -rn total src14","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"ae8898dddaaa54384cd11ecd321273c9504febd39eaf33b4faaaee4875a2a8c8","prev":"4fa19eb2e091efd1e77bf88353b463045c50d063785fb4f4f1d6367c97a69f31","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":20,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src14","tool":"Bash","ts":1798742594,"hash":"52011f132455a223ca4b54b967c211418974ccf0b9da36a678b843b649f35df0"}');
INSERT INTO public.audit VALUES (21, '19a2813b2ca0361dca9398faf69d25d47744a6d0c790671e6632775812c6aca0', 's', false, '{"attempt":"b63ffd31a929edb7","decision":"allow","deployment":"sample","detail":"grep -rn total src15","effects":["read"],"event":"call","kind":"session","model":"claude-sonnet-4-5","payload_hash":"7418c00d4ece935299ca9238e2b70d61e1a21b056af8e3ca6f48912ce1ed2bc9","prev":"52011f132455a223ca4b54b967c211418974ccf0b9da36a678b843b649f35df0","project":"/tmp/TestFreezeRelease2538439164/001/project","reason":"it only reads inside the project","role":null,"rule":"careful","seq":21,"sid":"s","source":"preset","summary":"Bash — command=grep -rn total src15","tool":"Bash","ts":1798742594,"hash":"19a2813b2ca0361dca9398faf69d25d47744a6d0c790671e6632775812c6aca0"}');



INSERT INTO public.buckets VALUES ('{"k":{"agent":"client"},"q":"pings"}', 0, 1000000000);









INSERT INTO public.checkpoints VALUES (22);
INSERT INTO public.checkpoints VALUES (152);
INSERT INTO public.checkpoints VALUES (154);
INSERT INTO public.checkpoints VALUES (156);
INSERT INTO public.checkpoints VALUES (158);



INSERT INTO public.codes VALUES ('668c005cf36867218e5a7fcaab60044a08b80d84add3d524f32a1a187a635d1f', 'agentboard serve', '', 1798742894101036);
INSERT INTO public.codes VALUES ('1b47f37e98b72f1fe8e17a41341b7907a930783337fc9a1e2fdb152ca65b616b', 'agentboard serve', '', 1798742924306994);



INSERT INTO public.credentials VALUES ('eb30511ffecf2b70e82253fdc2398f63533cf013bb7cbf3a4eadc73c2f26cb86', 'token', 1801334624304110, '');






INSERT INTO public.forgotten VALUES (0);



INSERT INTO public.grants VALUES ('gprgoviv', '/tmp/TestFreezeRelease2538439164/001/project', 'project', '', '{"command":["npm","run"],"effects":["read","build"]}', 'npm run … (read, build)', 'token', 1798742594485218, 0);






INSERT INTO public.machine_entries VALUES ('laptop', 2, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"2/CwXqglifS76BV1xUIJpjj7nzVgZ4XENxkGe3Fcc9w=","key":"agentboard/mf6tasyg+80465e8b+AZ209o2kcrisfBy0b+fGBZNgff03dti0picHRzBDyDan","note":"agentboard/mf6tasyg\n1\n2/CwXqglifS76BV1xUIJpjj7nzVgZ4XENxkGe3Fcc9w=\nentry 585a57da5d3d2945ebe2428ac1252aaeb37a3589b51401feff252b729544ffd3\n\n— agentboard/mf6tasyg gEZei9rWoyyVOC93WjjuPfgntFj1RSe9tKp41wyn8PN5ARhgmFEV3d2mDIKJ6zhMnT9mAECKUtW9eW0LpTeuukAn8gQ=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"2295a849f14ce415661d3d5d648fb0c25406564ca1d76b5960ab9ef28dd518f9","role":null,"seq":2,"source":"gate","summary":"signed up to entry 1","tool":"agentboard:checkpoint","ts":1798742594,"hash":"205d971ce69b7eba01796ced3e4345e0afda144dc19830570eafe0114cac2bde"}');
INSERT INTO public.machine_entries VALUES ('laptop', 3, '{"decision":"allow","deployment":"sample","event":"joined","operator":"token","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"205d971ce69b7eba01796ced3e4345e0afda144dc19830570eafe0114cac2bde","role":"operator","seq":3,"source":"gate","summary":"joined http://127.0.0.1:44269 as laptop","tool":"agentboard:joined","ts":1798742594,"hash":"11ddb4a8411b8b86b33a70274d144b25fad6a800bcdfa33690fb3c54281b1aff"}');
INSERT INTO public.machine_entries VALUES ('laptop', 4, '{"decision":"allow","deployment":"sample","event":"joined","operator":"token","payload_hash":"ad26c47610d3d41e94d261ad362a8fbe89e56835621aeaa9a992c839d51a300a","prev":"11ddb4a8411b8b86b33a70274d144b25fad6a800bcdfa33690fb3c54281b1aff","role":"operator","seq":4,"source":"gate","summary":"left the team''s server","tool":"agentboard:joined","ts":1798742594,"hash":"bbb341a25bc80211aa5259f1cd66cbfe15a5f0c91c5a64a67e337a797ac62368"}');
INSERT INTO public.machine_entries VALUES ('laptop', 5, '{"decision":"pass","deployment":"sample","event":"checkpoint","frontier":"J/WVQfjbC+fSRjBeeIScc1RIcl71o1qMY3zX3Vj7810=","key":"agentboard/mf6tasyg+80465e8b+AZ209o2kcrisfBy0b+fGBZNgff03dti0picHRzBDyDan","note":"agentboard/mf6tasyg\n4\nJ/WVQfjbC+fSRjBeeIScc1RIcl71o1qMY3zX3Vj7810=\nentry 2ff7a9cb5c1b6f18dbadcc3d6c0b52b3fbe97e511084a4d055b1e8868d58f1f7\n\n— agentboard/mf6tasyg gEZei+GeNotdgU8eiq6+XV0hj3ZqP8YSUF1vqWbs36JjVZMlHgHbVfHv1syDbqKjQDGJBb34C1ZLoL5gNX+vZTiPRwo=\n","payload_hash":"ca52e2978789e78a58247682c338b87c90af530ca966c094886eaae53c172a82","prev":"bbb341a25bc80211aa5259f1cd66cbfe15a5f0c91c5a64a67e337a797ac62368","role":null,"seq":5,"source":"gate","summary":"signed up to entry 4","tool":"agentboard:checkpoint","ts":1798742594,"hash":"c0969dfc4d9d9ed25e43f5d8b8bfd048a4502d84c3787e42fc2fce5641537852"}');



INSERT INTO public.machines VALUES ('laptop', 1798742594632210, 1798742594658802, '0.1.0', '{"size":5,"frontier":["J/WVQfjbC+fSRjBeeIScc1RIcl71o1qMY3zX3Vj7810=","toBtOt4jP6sWv1YWKNFiyCIton66aJOjKKayKI1kK5k="],"head":"c0969dfc4d9d9ed25e43f5d8b8bfd048a4502d84c3787e42fc2fce5641537852","key":"agentboard/mf6tasyg+80465e8b+AZ209o2kcrisfBy0b+fGBZNgff03dti0picHRzBDyDan","signed":5,"note":"agentboard/mf6tasyg\n4\nJ/WVQfjbC+fSRjBeeIScc1RIcl71o1qMY3zX3Vj7810=\nentry 2ff7a9cb5c1b6f18dbadcc3d6c0b52b3fbe97e511084a4d055b1e8868d58f1f7\n\n— agentboard/mf6tasyg gEZei+GeNotdgU8eiq6+XV0hj3ZqP8YSUF1vqWbs36JjVZMlHgHbVfHv1syDbqKjQDGJBb34C1ZLoL5gNX+vZTiPRwo=\n"}', 1798742594660248, '', false);





















INSERT INTO public.requests VALUES ('04YkKpoaeieeoUCD', 's', '5881-dnz5189rknas', '', 'Bash', '854429c45759dc00526ca712fb262f73ec56e07f262a20fad11ef81f67b22891', 'Bash — command=npm run build', 'npm run build', '', 'npm run runs the project''s code', 17, false, '/tmp/TestFreezeRelease2538439164/001/project', '{"project":"/tmp/TestFreezeRelease2538439164/001/project"}', '{"project":"/tmp/TestFreezeRelease2538439164/001/project","rules":[{"command":["npm","run"],"effects":["read","build"]}],"texts":["npm run … (read, build)"]}', false, false, false, 'allow', 'token', '', 'unknown', 1798742594474713, 1798742894474713, 1798742594485218, 1798742594488896, 'null', '', false, '', false);
INSERT INTO public.requests VALUES ('dPEOQCcPdPw5HJnY', 's', '5885-dnz518a2s7su', '', 'Bash', 'c06b6e687bb242196daa519239d57eebede74d088b39585789c83fc664daa7c0', 'Bash — command=git push', 'git push', '', 'git push publishes commits', 40, false, '/tmp/TestFreezeRelease2538439164/001/project', '{"project":"/tmp/TestFreezeRelease2538439164/001/project"}', '{"project":"/tmp/TestFreezeRelease2538439164/001/project","rules":[{"command":["git","push"],"exact":true,"effects":["network","exec"],"dirs":["./"]}],"texts":["git push (network, exec)"]}', false, false, false, 'deny', 'token', 'not yet', '', 1798742594494483, 1798742894494483, 1798742594503750, 0, 'null', '', false, '', false);






INSERT INTO public.rule_files VALUES ('config.json', 'sha256:dff0363bbc023c3e92a3f6d5d8db970f40fe64791e10861728db969690f7aba4');
INSERT INTO public.rule_files VALUES ('models.json', 'sha256:0103d990aedd7b355c92e37fbf81888f633f8840d4e6663b52832b5b82ec4de3');
INSERT INTO public.rule_files VALUES ('policy.json', 'sha256:517b0c643f8b477fd62ae4c1d69da134a316c04787581ae4d71e3d132641d108');
INSERT INTO public.rule_files VALUES ('programs/shipit.yaml', 'sha256:04bd6c0e01457552718b76daaa0d32a0e73fb5a8ca68a10b6a37ef07cb4a607c');






INSERT INTO public.signing_key VALUES ('PRIVATE+KEY+agentboard/ge4bvjvr+1ac47081+AVYQc2U/hMB1fO/hQvx5fuJsRwyoq5IExHHZ+xdvxCNw
agentboard/ge4bvjvr+1ac47081+AboG4zuYB6fo6EoG5irFc6fYvK0jiXh/HYT4VXnqRUoF
');



INSERT INTO public.spending VALUES ('{"k":{"agent":"client"},"q":"pings"}', 1798742594512839, 1000000000, '', true);






INSERT INTO public.task_events VALUES (1, 'cadb0eec-3aec-498d-9151-26a0fbbd7b10', '/tmp/TestFreezeRelease2538439164/001/project', '', '{"seq":0,"at":"2026-12-31T18:43:14.529776Z","card_id":"cadb0eec-3aec-498d-9151-26a0fbbd7b10","message":"Created","by":"token"}');
INSERT INTO public.task_events VALUES (2, '75f952db-dde7-4f3e-95a9-9c3abddf8acf', '/tmp/TestFreezeRelease2538439164/001/project', '', '{"seq":0,"at":"2026-12-31T18:43:14.547425Z","card_id":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","message":"Created","by":"token"}');
INSERT INTO public.task_events VALUES (3, '75f952db-dde7-4f3e-95a9-9c3abddf8acf', '/tmp/TestFreezeRelease2538439164/001/project', '', '{"seq":0,"at":"2026-12-31T18:43:14.56467Z","card_id":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","message":"Blocked: wait for the version number","by":"token"}');
INSERT INTO public.task_events VALUES (4, '75f952db-dde7-4f3e-95a9-9c3abddf8acf', '/tmp/TestFreezeRelease2538439164/001/project', '', '{"seq":0,"at":"2026-12-31T18:43:14.56467Z","card_id":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","message":"Status changed to blocked","by":"token"}');






INSERT INTO public.task_needs VALUES ('75f952db-dde7-4f3e-95a9-9c3abddf8acf', 'cadb0eec-3aec-498d-9151-26a0fbbd7b10');






INSERT INTO public.tasks VALUES ('cadb0eec-3aec-498d-9151-26a0fbbd7b10', '/tmp/TestFreezeRelease2538439164/001/project', 1798742594529776, 'inbox', 3, true, false, false, 0, '{"id":"cadb0eec-3aec-498d-9151-26a0fbbd7b10","title":"Round the totals","goal":"Round the totals","status":"inbox","priority":"HIGH","owner_role":null,"blocked_reason":null,"blocked_at":null,"created_at":"2026-12-31T18:43:14.529776Z","updated_at":"2026-12-31T18:43:14.529776Z","depends_on":[],"acceptance_criteria":["Totals have two decimals"],"context_refs":[],"outputs":{},"history":["[token] Created"],"agent_profile":null,"agent_profile_source":null,"worktree_branch":null,"worktree_base_commit":null,"rework_iteration":0,"revision_requests":[],"project":"/tmp/TestFreezeRelease2538439164/001/project","checks":[{"command":"make test","proposed":false}],"summary":"","paused":false,"cost_eur":0,"target_branch":null,"worktree_path":null,"commit":null,"landed_commit":null,"schedule":{"version":0}}', false);
INSERT INTO public.tasks VALUES ('75f952db-dde7-4f3e-95a9-9c3abddf8acf', '/tmp/TestFreezeRelease2538439164/001/project', 1798742594547425, 'blocked', 2, false, false, true, 0, '{"id":"75f952db-dde7-4f3e-95a9-9c3abddf8acf","title":"Write the changelog","goal":"Write the changelog","status":"blocked","priority":"MEDIUM","owner_role":null,"blocked_reason":"wait for the version number","blocked_at":"2026-12-31T18:43:14.56467Z","created_at":"2026-12-31T18:43:14.547425Z","updated_at":"2026-12-31T18:43:14.56467Z","depends_on":["cadb0eec-3aec-498d-9151-26a0fbbd7b10"],"acceptance_criteria":[],"context_refs":[],"outputs":{},"history":["[token] Created","[token] Blocked: wait for the version number","[token] Status changed to blocked"],"agent_profile":null,"agent_profile_source":null,"worktree_branch":null,"worktree_base_commit":null,"rework_iteration":0,"revision_requests":[],"project":"/tmp/TestFreezeRelease2538439164/001/project","checks":[],"summary":"","paused":false,"cost_eur":0,"target_branch":null,"worktree_path":null,"commit":null,"landed_commit":null,"schedule":{"unmet":["cadb0eec-3aec-498d-9151-26a0fbbd7b10"],"version":0,"held":true}}', false);






INSERT INTO public.tokens VALUES ('7d45cgeubghs', '34d280d9770331675a9f78d11d39c403ae51af08d9e2b4b4d7320a95eb5dcca0', 'laptop', 'agent', '', '[]', 'token', 1798742594611193, 0);
INSERT INTO public.tokens VALUES ('3mtuldye6tct', 'fc51e138994645dfef700f636bbb7001e3f484e275efb42dc3f0efd23a5c8639', 'wall-screen', 'viewer', '', '[]', 'token', 1798742624150830, 0);



INSERT INTO public.totals VALUES (2, 2, 0, 0, 0, 0);



INSERT INTO public.trusts VALUES ('/tmp/TestFreezeRelease2538439164/001/project', '/tmp/TestFreezeRelease2538439164/001/project/.agentboard', 'd49cc7fc4bbe6d826ab51d2ec50d337a25f0d80ff86d41da2bdaa65e31d100e0', '{"policy.json":"{\"rules\": [{\"command\": \"make\", \"decision\": \"allow\"}]}"}', 'token', 1798742594123927);



INSERT INTO public.turn VALUES (9, 1);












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




