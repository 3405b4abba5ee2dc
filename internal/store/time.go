package store

import (
	"math"
	"strconv"
	"time"
)

// A Time is Unix microseconds. In JSON it is seconds with a fraction.
type Time int64

// Now returns the current time.
func Now() Time { return Time(time.Now().UnixMicro()) }

// clockSlack is how far the clock may be put back, or be behind another replica's, before
// that ends what was given for a time.
const clockSlack = time.Minute

// FromSeconds returns the time that JSON gives as a number.
func FromSeconds(seconds float64) Time { return Time(math.Round(seconds * 1e6)) }

// Add returns t+d.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// Sub returns t-u.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t-u) * time.Microsecond }

// Time converts t.
func (t Time) Time() time.Time { return time.UnixMicro(int64(t)) }

// MarshalJSON writes seconds.
func (t Time) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(t)/1e6, 'f', -1, 64), nil
}

// UnmarshalJSON reads seconds.
func (t *Time) UnmarshalJSON(text []byte) error {
	seconds, err := strconv.ParseFloat(string(text), 64)
	*t = FromSeconds(seconds)
	return err
}
