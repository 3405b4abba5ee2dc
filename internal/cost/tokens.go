package cost

import "time"

// Tokens counts the five kinds of token that are priced apart. No token is of
// two kinds: Input leaves out those read from or written to the cache.
type Tokens struct {
	Input        int64 `json:"input"`
	Output       int64 `json:"output"`
	CacheRead    int64 `json:"cache_read"`
	CacheWrite5m int64 `json:"cache_write_5m"`
	CacheWrite1h int64 `json:"cache_write_1h"`
}

// A Use is one response of a model. A sum of responses must not be passed off
// as one, since some prices depend on the length of the prompt.
type Use struct {
	Model       string
	Tokens      Tokens
	Fast        bool // it ran in fast mode
	USOnly      bool // inference was kept in the United States
	WebSearches int64
	At          time.Time // zero stands for the date of the built-in table
}

// Total returns the number of tokens of all kinds.
func (t Tokens) Total() int64 { return sum(t.prompt(), t.Output) }

// Add returns t + other for each kind, saturating.
func (t Tokens) Add(other Tokens) Tokens { return t.combine(other, sum) }

// Sub returns t - other for each kind, saturating. A count may turn negative.
func (t Tokens) Sub(other Tokens) Tokens {
	return t.combine(other, func(a, b int64) int64 { return sum(a, -b) })
}

// Max returns the larger count of each kind.
func (t Tokens) Max(other Tokens) Tokens {
	return t.combine(other, func(a, b int64) int64 { return max(a, b) })
}

func (t Tokens) prompt() int64 {
	return sum(sum(t.Input, t.CacheRead), sum(t.CacheWrite5m, t.CacheWrite1h))
}

func (t Tokens) combine(other Tokens, f func(a, b int64) int64) Tokens {
	return Tokens{
		Input:        f(t.Input, other.Input),
		Output:       f(t.Output, other.Output),
		CacheRead:    f(t.CacheRead, other.CacheRead),
		CacheWrite5m: f(t.CacheWrite5m, other.CacheWrite5m),
		CacheWrite1h: f(t.CacheWrite1h, other.CacheWrite1h),
	}
}

func sum(a, b int64) int64 { return int64(Nanos(a).Add(Nanos(b))) }
