CREATE FUNCTION is_done(a agents) RETURNS INT LANGUAGE sql IMMUTABLE AS $$
    SELECT COALESCE(a.state <> 'working' AND a.verdict <> 'fail' AND a.unreviewed = 0, FALSE)::INT
$$;

-- On an insert, OLD is null.
CREATE FUNCTION count_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE totals SET spawned = spawned + (TG_OP = 'INSERT')::INT, done = done + is_done(NEW) - is_done(OLD),
        failed = failed + (NEW.verdict = 'fail')::INT - COALESCE(OLD.verdict = 'fail', FALSE)::INT;
    RETURN NULL;
END $$;
CREATE TRIGGER agent_added AFTER INSERT ON agents FOR EACH ROW EXECUTE FUNCTION count_agent();
CREATE TRIGGER agent_changed AFTER UPDATE ON agents FOR EACH ROW
    WHEN (NEW.state <> OLD.state OR NEW.verdict <> OLD.verdict OR NEW.unreviewed <> OLD.unreviewed) EXECUTE FUNCTION count_agent();

-- A sum that overflows becomes the largest integer.
CREATE FUNCTION count_usage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE totals SET tokens = LEAST(tokens::NUMERIC + NEW.total - COALESCE(OLD.total, 0), 9223372036854775807),
        cost = LEAST(cost::NUMERIC + NEW.cost - COALESCE(OLD.cost, 0), 9223372036854775807),
        estimates = estimates + NEW.estimated::INT - COALESCE(OLD.estimated, FALSE)::INT;
    RETURN NULL;
END $$;
CREATE TRIGGER usage_saved AFTER INSERT OR UPDATE ON usage FOR EACH ROW EXECUTE FUNCTION count_usage();

-- On a delete, NEW is null.
CREATE FUNCTION count_spending() RETURNS trigger LANGUAGE plpgsql AS $$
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
CREATE TRIGGER spending_changed AFTER INSERT OR DELETE OR UPDATE OF counted ON spending FOR EACH ROW EXECUTE FUNCTION count_spending();
