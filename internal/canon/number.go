package canon

import (
	"math"
	"strconv"
	"strings"
)

// Int64 reads a count, which clients send as an integer, a float or a string
// of digits. A fraction is dropped.
func Int64(v Value) (int64, bool) {
	switch v := v.(type) {
	case Int:
		return Int64(string(v))
	case string:
		n, err := strconv.ParseInt(strings.TrimSpace(v), 10, 64)
		return n, err == nil
	case float64:
		return int64(v), math.Abs(v) < 1<<62
	}
	return 0, false
}
