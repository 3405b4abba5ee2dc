package store

import (
	"strings"

	"agentboard/internal/canon"
)

// anyOf returns a clause that narrows a query to the rows for which a condition
// holds with one of the values. With no values it narrows nothing.
func anyOf(condition string, values []string) (clause string, args []any) {
	if len(values) == 0 {
		return "", nil
	}
	for _, value := range values {
		args = append(args, value)
	}
	return " AND (" + condition + strings.Repeat(" OR "+condition, len(values)-1) + ")", args
}

// naming narrows the chain to the lines that name one of the units, in any case and at any depth.
func naming(units []string) (clause string, args []any) {
	var patterns []string
	for _, unit := range units {
		patterns = append(patterns, containing(string(canon.Append([]byte(`"unit":`), unit))))
	}
	return anyOf("LOWER(line) LIKE ? ESCAPE '!'", patterns)
}

// StatsOf counts the agents of some units. Unlike [Reader.Stats], it reads them all.
func (r Reader) StatsOf(units []string) (Stats, error) {
	var s Stats
	within, args := anyOf("unit = ?", units)
	err := r.row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE state <> 'working' AND verdict <> 'fail' AND unreviewed = 0),
		COUNT(*) FILTER (WHERE verdict = 'fail'), CAST(COALESCE(SUM(total), 0) AS BIGINT), CAST(COALESCE(SUM(cost), 0) AS BIGINT),
		COUNT(*) FILTER (WHERE estimated) > 0 FROM agents LEFT JOIN usage USING (sid) WHERE TRUE`+within, args...).
		Scan(&s.Spawned, &s.Done, &s.Failed, &s.Tokens, &s.Cost, &s.Estimated)
	return s, err
}
