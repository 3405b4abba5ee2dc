package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
)

var (
	sqlQueries = wordSet("select with values table show describe desc explain")
	sqlIdle    = wordSet("begin commit rollback end use")
	sqlChanges = wordSet(`insert update delete merge replace upsert create alter drop truncate grant revoke
		comment rename vacuum analyze reindex refresh cluster lock set reset start kill flush optimize`)
	// sqlWrites make a query more than a read, wherever they stand in it.
	sqlWrites = wordSet("insert update delete merge into create alter drop truncate execute call lock procedure")

	// sqlCalls may stand before a bracket in a read: keywords, types, and
	// functions that only compute. Any other function may do anything.
	sqlCalls = wordSet(`select from where and or not in on as by join using exists any all some values over filter
		within group having case when then else union intersect except distinct between like ilike is limit offset
		lateral array row rollup cube sets explain materialized partition interval
		char varchar numeric decimal timestamp datetime time cast convert extract
		count sum avg min max total stddev variance median mode bool_and bool_or percentile_cont percentile_disc
		array_agg string_agg group_concat row_number rank dense_rank ntile lag lead first_value last_value
		coalesce nullif ifnull isnull if iif greatest least abs round ceil ceiling floor trunc mod power sqrt ln log exp sign random
		length char_length octet_length lower upper trim ltrim rtrim btrim substr substring left right replace concat concat_ws
		position instr strpos split_part lpad rpad repeat reverse format printf quote hex md5 encode decode typeof initcap
		regexp_replace regexp_match regexp_matches starts_with array_length array_to_string cardinality unnest generate_series
		now date year month day hour age date_trunc date_part date_format date_add date_sub datediff timestampdiff curdate strftime
		julianday unixepoch from_unixtime unix_timestamp to_char to_date to_timestamp to_json to_jsonb to_regclass row_to_json
		json json_agg jsonb_agg json_build_object jsonb_build_object json_extract json_each json_object json_array json_type
		json_array_length jsonb_array_length jsonb_array_elements jsonb_each jsonb_object_keys jsonb_pretty jsonb_typeof
		version sqlite_version database user current_database current_schema current_setting format_type obj_description
		pg_size_pretty pg_database_size pg_relation_size pg_table_size pg_indexes_size pg_total_relation_size pg_typeof
		pg_get_indexdef pg_get_constraintdef pg_get_viewdef pg_get_functiondef pg_get_expr pg_is_in_recovery pg_blocking_pids
		pg_backend_pid pragma_table_info`)

	// sqlListings are pragmas that take a name; sqlSettings only read when bare.
	sqlListings = wordSet("table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list foreign_key_check integrity_check quick_check")
	sqlSettings = wordSet("database_list compile_options user_version schema_version journal_mode foreign_keys page_count page_size freelist_count encoding synchronous busy_timeout")

	// sqlClientReads are the commands of psql, mysql and sqlite3 that only show.
	sqlClientReads = patternsOf(`\d* \l \l+ \list \x \z \sf \sv \conninfo \timing \t \a \q \G
		.tables .schema .fullschema .indexes .indices .databases .dbinfo .dump .header .headers .mode .width .timer .show .quit .exit`)
)

// scanSQL sorts statements into reads, changes and losses. It does not know the
// dialect, so text that dialects would split differently is not understood.
func scanSQL(l *line, script string) {
	s := sqlScanner{line: l, text: script, lastLine: strings.LastIndexByte(strings.TrimRight(script, "\n"), '\n')}
	for s.at < len(script) {
		if !s.token() {
			l.unknown("has SQL that is not understood")
		}
	}
	s.statement()
}

type sqlScanner struct {
	*line
	text     string
	at       int
	lastLine int      // the offset of the newline before it
	tokens   []string // of the current statement, in lower case
	quoted   int      // how many [ or ` are open, which quote names in some dialects
}

func (s *sqlScanner) token() bool {
	start, rest, c := s.at, s.text[s.at:], s.text[s.at]
	s.at++
	switch {
	case c <= ' ':
	case c == ';':
		s.statement()
	case c == '\\' || c == '.' && len(s.tokens) == 0:
		s.at = lineEnd(s.text, start)
		return isClientRead(strings.TrimRight(s.text[start:s.at], "; \r"))
	case strings.HasPrefix(rest, "-- "):
		s.at = span(s.text, start, func(c byte) bool { return c != '\n' && c != '\r' })
		return s.quoted == 0 && !strings.ContainsAny(s.text[start:s.at], `'"`)
	case strings.HasPrefix(rest, "/*"):
		body, _, closed := strings.Cut(rest[2:], "*/")
		s.at = min(len(s.text), start+len(body)+4)
		return closed && s.quoted == 0 && !strings.ContainsAny(body, "!'\"\n") && !strings.Contains(body, "/*")
	case c == '\'' || c == '"':
		body, _, closed := strings.Cut(rest[1:], rest[:1])
		s.at = min(len(s.text), start+len(body)+2)
		s.tokens = append(s.tokens, "'")
		return closed && !strings.ContainsAny(body, "\\\n\r") && (s.quoted == 0 || !strings.ContainsAny(body, "]`"))
	case c == '`':
		s.at = span(s.text, s.at, func(c byte) bool { return isNameByte(c) || c == '-' || c == ' ' })
		s.tokens = append(s.tokens, "'")
		closed := strings.HasPrefix(s.text[s.at:], "`")
		s.at = min(len(s.text), s.at+1)
		return closed
	case isDigit(c):
		s.at = span(s.text, s.at, isDigit)
		return s.at == len(s.text) || !isLetter(s.text[s.at])
	case isLetter(c) || c >= 0x80:
		s.at = span(s.text, s.at, func(c byte) bool { return isNameByte(c) || c >= 0x80 })
		s.tokens = append(s.tokens, lower(s.text[start:s.at]))
	default:
		s.tokens = append(s.tokens, rest[:1])
		switch c {
		case '[':
			s.quoted++
		case ']':
			s.quoted = max(0, s.quoted-1)
		}
		// Dollar quotes, and comments that only some dialects have. #> is an
		// operator or a comment, which is the same if it hides no later line.
		return c != '$' && !strings.HasPrefix(rest, "--") && (c != '#' || strings.HasPrefix(rest, "#>") && start > s.lastLine)
	}
	return true
}

func isClientRead(command string) bool {
	name, _, _ := strings.Cut(command, " ")
	return sqlClientReads.has(name) && !strings.ContainsAny(command[1:], "\\`|;'\"")
}

func (s *sqlScanner) statement() {
	tokens := s.tokens
	s.tokens = nil
	for len(tokens) > 0 && tokens[0] == "(" {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return
	}
	first := tokens[0]
	has := func(word string) bool { return slices.Contains(tokens, word) }
	switch {
	case first == "show" && !has("("), sqlIdle[first] && len(tokens) <= 2:
	case first == "pragma":
		if len(tokens) < 2 || !sqlListings[tokens[1]] && (!sqlSettings[tokens[1]] || len(tokens) > 2) {
			s.add(call.Exec, "changes the database's settings")
		}
	case first == "drop" || first == "truncate" || first == "delete" || first == "alter" && has("drop"),
		first == "update" && !has("where"),
		(first == "with" || first == "explain" && has("analyze")) && has("delete"):
		s.add(call.Exec|call.Delete, "")
		s.destroy("drops or overwrites data in the database")
	case sqlChanges[first], sqlQueries[first] && slices.ContainsFunc(tokens, func(t string) bool { return sqlWrites[t] }):
		s.add(call.Exec, "changes the database")
	case !sqlQueries[first]:
		s.unknown("has a statement that is not known: " + Clip(first))
	default:
		for i := 1; i < len(tokens); i++ {
			name := tokens[i-1]
			qualified := i > 2 && tokens[i-2] == "." && tokens[i-3] != "pg_catalog"
			if tokens[i] == "(" && (isLetter(name[0]) || name[0] >= 0x80 || name == "'" || name == "]") && (!sqlCalls[name] || qualified) {
				s.unknown("calls a function that is not known: " + Clip(name))
			}
		}
	}
}
