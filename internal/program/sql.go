package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
)

var (
	sqlQueries = wordSet("select with values table show describe desc explain from summarize")
	sqlIdle    = wordSet("begin commit rollback end use")
	// sqlSession are the settings that last for one connection and only shape its answers.
	sqlSession = wordSet("search_path statement_timeout lock_timeout timezone time_zone names")
	// sqlSecrets name the catalogues and columns that hold passwords.
	sqlSecrets = wordSet("pg_shadow pg_authid pg_user_mappings authentication_string")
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
		pg_backend_pid pragma_table_info pragma_index_list pragma_foreign_key_list pragma_page_count pragma_page_size
		pg_postmaster_start_time pg_current_wal_lsn pg_wal_lsn_diff pg_last_wal_receive_lsn pg_last_wal_replay_lsn
		pg_last_xact_replay_timestamp pg_get_userbyid pg_get_triggerdef pg_get_serial_sequence pg_column_size col_description
		has_table_privilege has_schema_privilege has_database_privilege inet_server_addr inet_server_port current_user
		stddev_pop stddev_samp var_pop var_samp corr percent_rank cume_dist nth_value any_value arg_min arg_max countif count_if
		approx_count_distinct quantile_cont width_bucket log10 pow try_cast safe_cast safe_divide timestamptz timestamp_trunc
		timestamp_sub timestamp_add date_diff current_date current_timestamp clock_timestamp make_interval week quarter minute
		second dayofweek str_to_date to_number translate ascii chr locate substring_index find_in_set string_to_array
		array_position regexp_like regexp_extract regexp_contains quote_ident quote_literal to_tsvector to_tsquery plainto_tsquery
		ts_rank json_unquote json_valid json_value json_length json_keys json_contains json_tree json_group_array json_group_object
		json_object_agg jsonb_object_agg json_array_elements jsonb_array_elements_text jsonb_each_text jsonb_extract_path_text`)
	// sqlFileCalls are DuckDB's functions that read the file in their first argument.
	sqlFileCalls = wordSet("read_csv read_csv_auto read_parquet read_json read_json_auto read_ndjson parquet_schema parquet_metadata")
	// sqlDataFiles are the quoted names that DuckDB opens as tables.
	sqlDataFiles = patternsOf(`*.csv *.tsv *.json *.jsonl *.ndjson *.parquet *.xlsx *.db *.duckdb *.gz *.zst
		*://*.csv* *://*.tsv* *://*.json* *://*.ndjson* *://*.parquet* *://*.xlsx*`)

	// sqlListings are pragmas that take a name; sqlSettings only read when bare.
	sqlListings = wordSet("table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list foreign_key_check integrity_check quick_check")
	sqlSettings = wordSet("database_list compile_options user_version schema_version journal_mode foreign_keys page_count page_size freelist_count encoding synchronous busy_timeout")

	// sqlClientReads are the commands of psql, mysql and sqlite3 that only show.
	sqlClientReads = patternsOf(`\d* \l \l+ \list \x \z \sf \sv \conninfo \timing \t \a \q \pset \echo
		.tables .schema .fullschema .indexes .indices .databases .dbinfo .dump .header .headers .mode .width .timer .show .quit .exit
		.nullvalue .separator .echo .eqp .stats .version .help .maxrows`)
)

// scanSQL sorts statements into reads, changes and losses. It does not know the
// dialect, so text that dialects would split differently is not understood.
func scanSQL(l *line, script string) {
	s := sqlScanner{line: l, text: script, lastLine: strings.LastIndexByte(strings.TrimRight(script, "\n"), '\n')}
	s.end = len(strings.TrimRight(script, "; \r\n"))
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
	end      int      // where only spaces and semicolons are left
	lastLine int      // the offset of the newline before the last line
	tokens   []string // of the current statement, in lower case; quoted text is ' and then the text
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
		// MySQL's \G ends a statement and psql's does not, so it may only come last.
		if s.at >= s.end-1 && strings.HasPrefix(rest, `\G`) {
			s.at++
			return true
		}
		s.at = lineEnd(s.text, start)
		return len(s.tokens) == 0 && isClientRead(strings.TrimRight(s.text[start:s.at], "; \r"))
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
		s.tokens = append(s.tokens, "'"+body)
		if sqlDataFiles.has(lower(body)) {
			s.readData(body)
		}
		tripled := strings.HasPrefix(rest, strings.Repeat(rest[:1], 3)) // one quote to BigQuery
		return closed && !tripled && !strings.ContainsAny(body, "\\\n\r") && (s.quoted == 0 || !strings.ContainsAny(body, "]`"))
	case c == '`':
		s.at = span(s.text, s.at, func(c byte) bool { return isNameByte(c) || c == '-' || c == '.' || c == ' ' })
		s.tokens = append(s.tokens, "`")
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

// readData notes a file or an address that a query takes its rows from.
func (s *sqlScanner) readData(name string) {
	if strings.Contains(name, "://") {
		s.add(call.Network|call.Exec, "fetches an address of its own choice")
		return
	}
	rest, atHome := strings.CutPrefix(name, "~/")
	s.use(Use{Arg: Arg{Text: Blur(rest)}, Access: call.Read, AtHome: atHome}, "")
}

func isClientRead(command string) bool {
	name, argument, _ := strings.Cut(command, " ")
	if name == `\c` || name == `\connect` {
		return IsName(argument) // more than a database's name could name a host
	}
	return sqlClientReads.has(name) && !strings.ContainsAny(command[1:], "\\`|;'\r")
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
	among := func(set map[string]bool) bool {
		return slices.ContainsFunc(tokens, func(t string) bool { return set[t] })
	}
	if among(sqlSecrets) {
		s.add(call.Secret, "reads the database's passwords")
	}
	switch {
	case sqlChangesNothing(tokens):
	case first == "pragma":
		if len(tokens) < 2 || !sqlListings[tokens[1]] && (!sqlSettings[tokens[1]] || len(tokens) > 2) {
			s.add(call.Exec, "changes the database's settings")
		}
	case sqlLosesData(tokens):
		s.add(call.Exec|call.Delete, "")
		s.destroy("drops or overwrites data in the database")
	case sqlChanges[first], sqlQueries[first] && among(sqlWrites):
		s.add(call.Exec, "changes the database")
	case !sqlQueries[first]:
		s.unknown("has a statement that is not known: " + Clip(first))
	default:
		s.checkCalls(tokens)
	}
}

// sqlChangesNothing reports whether a statement only shows something, or shapes
// its own session.
func sqlChangesNothing(tokens []string) bool {
	has := func(word string) bool { return slices.Contains(tokens, word) }
	switch tokens[0] {
	case "show":
		return !has("(") && !has("into")
	case "set":
		// MySQL sets several variables at once, and these may be global.
		return len(tokens) > 1 && sqlSession[tokens[1]] && !has("(") && (!has(",") || tokens[1] == "search_path")
	case "begin", "start":
		if strings.HasSuffix(strings.Join(tokens, " "), " read only") && len(tokens) <= 4 {
			return true
		}
	}
	return sqlIdle[tokens[0]] && len(tokens) <= 2
}

func sqlLosesData(tokens []string) bool {
	has := func(word string) bool { return slices.Contains(tokens, word) }
	switch tokens[0] {
	case "drop", "truncate", "delete", "purge":
		return true
	case "alter":
		return has("drop") || has("truncate")
	case "update":
		return !has("where")
	case "create":
		return slices.Equal(tokens[1:min(4, len(tokens))], []string{"or", "replace", "table"})
	case "with", "merge":
		return has("delete")
	}
	return tokens[0] == "explain" && has("analyze") && has("delete")
}

// checkCalls looks at each name that stands before a bracket in a query.
func (s *sqlScanner) checkCalls(tokens []string) {
	for i := 1; i < len(tokens); i++ {
		name, after := tokens[i-1], tokens[i+1:]
		if tokens[i] != "(" || !isLetter(name[0]) && name[0] < 0x80 && !strings.Contains("'`]", name[:1]) {
			continue
		}
		qualified := i > 2 && tokens[i-2] == "." && tokens[i-3] != "pg_catalog"
		// As in "with t(a, b)" and "as t(a, b)", which name columns.
		defined := i == 2 && tokens[0] == "with" || i == 3 && tokens[0] == "with" && tokens[1] == "recursive" ||
			i > 2 && tokens[i-2] == "as" && tokens[i-3] == ")"
		switch {
		case defined, sqlCalls[name] && !qualified:
		case sqlFileCalls[name] && !qualified && len(after) > 1 && after[0][0] == '\'' && (after[1] == ")" || after[1] == ","):
			s.readData(after[0][1:])
		default:
			s.unknown("calls a function that is not known: " + Clip(strings.TrimPrefix(name, "'")))
		}
	}
}
