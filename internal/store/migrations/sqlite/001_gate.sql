CREATE TRIGGER agent_added AFTER INSERT ON agents BEGIN
    UPDATE totals SET spawned = spawned + 1, failed = failed + (NEW.verdict = 'fail'),
        done = done + (NEW.state <> 'working' AND NEW.verdict <> 'fail' AND NEW.unreviewed = 0);
END;

CREATE TRIGGER agent_changed AFTER UPDATE ON agents
WHEN NEW.state <> OLD.state OR NEW.verdict <> OLD.verdict OR NEW.unreviewed <> OLD.unreviewed BEGIN
    UPDATE totals SET failed = failed + (NEW.verdict = 'fail') - (OLD.verdict = 'fail'),
        done = done + (NEW.state <> 'working' AND NEW.verdict <> 'fail' AND NEW.unreviewed = 0)
                    - (OLD.state <> 'working' AND OLD.verdict <> 'fail' AND OLD.unreviewed = 0);
END;

-- A sum that overflows becomes a float, which the cast makes the largest integer.
CREATE TRIGGER usage_added AFTER INSERT ON usage BEGIN
    UPDATE totals SET tokens = CAST(tokens + NEW.total AS BIGINT), cost = CAST(cost + NEW.cost AS BIGINT),
        estimates = estimates + NEW.estimated;
END;

CREATE TRIGGER usage_changed AFTER UPDATE ON usage BEGIN
    UPDATE totals SET tokens = CAST(tokens + (NEW.total - OLD.total) AS BIGINT), cost = CAST(cost + (NEW.cost - OLD.cost) AS BIGINT),
        estimates = estimates + NEW.estimated - OLD.estimated;
END;

CREATE TRIGGER spending_added AFTER INSERT ON spending WHEN NEW.counted BEGIN
    INSERT INTO buckets VALUES (NEW.bucket, NEW.amount >> 32, NEW.amount & 4294967295)
    ON CONFLICT (bucket) DO UPDATE SET high = high + excluded.high, low = low + excluded.low;
END;

CREATE TRIGGER spending_recounted AFTER UPDATE OF counted ON spending BEGIN
    UPDATE buckets SET high = high + (NEW.counted - OLD.counted) * (NEW.amount >> 32),
        low = low + (NEW.counted - OLD.counted) * (NEW.amount & 4294967295) WHERE bucket = NEW.bucket;
END;

CREATE TRIGGER spending_dropped AFTER DELETE ON spending WHEN OLD.counted BEGIN
    UPDATE buckets SET high = high - (OLD.amount >> 32), low = low - (OLD.amount & 4294967295) WHERE bucket = OLD.bucket;
END;
