package server

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"agentboard/internal/operator"
)

const (
	// remembered bounds each of a throttle's tables. The entry used longest ago makes room.
	remembered = 20_000
	// burstSeconds is for how long a token can save up its rate.
	burstSeconds = 5
)

// A throttle keeps one replica's rate limits.
type throttle struct {
	rate, failures int

	mu        sync.Mutex
	holders   *simplelru.LRU[string, *rate.Limiter]
	addresses *simplelru.LRU[netip.Prefix, *rate.Limiter]
	good      *simplelru.LRU[[sha256.Size]byte, struct{}] // the tokens that last passed
}

func newThrottle(e Exposure) *throttle {
	return &throttle{
		rate: e.Rate, failures: e.Failures,
		holders: table[string, *rate.Limiter](), addresses: table[netip.Prefix, *rate.Limiter](), good: table[[sha256.Size]byte, struct{}](),
	}
}

func table[K comparable, V any]() *simplelru.LRU[K, V] {
	t, _ := simplelru.NewLRU[K, V](remembered, nil) // fails only for a size below 1
	return t
}

// throttled makes a check within the limits. The broker's own user, on the socket, has none.
func (s *Server) throttled(r *http.Request, identify check) (operator.Identity, error) {
	if s.Exposure.Rate+s.Exposure.Failures == 0 || socketOf(r) != nil {
		return identify(r)
	}
	from, token := s.Exposure.clientOf(r), tokenOf(r)
	if err := s.throttle.mayTry(from, token, time.Now()); err != nil {
		return operator.Identity{}, err
	}
	who, err := identify(r)
	if isStranger(err) {
		s.throttle.fail(from, token, time.Now())
	} else if who.Known() {
		err = cmp.Or(s.throttle.use(who, token, time.Now()), err)
	}
	return who, err
}

func isStranger(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.stranger
}

// network returns what counts as one address. An IPv6 host has a whole /64.
func network(address netip.Addr) netip.Prefix {
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the length is in range
	return prefix
}

// mayTry refuses an address that has failed too often, before the store is asked. A
// token that is known to be good still passes, since a whole office may share the address.
func (t *throttle) mayTry(from netip.Addr, token string, now time.Time) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	limiter, ok := t.addresses.Get(network(from))
	if !ok || limiter.TokensAt(now) >= 1 || t.good.Contains(sha256.Sum256([]byte(token))) {
		return nil
	}
	return tooMany(limiter, now, "too many wrong or missing tokens have come from "+from.String())
}

func (t *throttle) fail(from netip.Addr, token string, now time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.good.Remove(sha256.Sum256([]byte(token))); t.failures > 0 {
		limiterOf(t.addresses, network(from), rate.Limit(t.failures)/60, t.failures).AllowN(now, 1)
	}
}

// use counts a request. A token and the logins derived from it share one allowance.
func (t *throttle) use(who operator.Identity, token string, now time.Time) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.good.Add(sha256.Sum256([]byte(token)), struct{}{}); t.rate == 0 {
		return nil
	}
	key := who.ID
	if who.Kind == operator.Process {
		key = who.Name
	}
	if limiter := limiterOf(t.holders, key, rate.Limit(t.rate), t.rate*burstSeconds); !limiter.AllowN(now, 1) {
		return tooMany(limiter, now, fmt.Sprintf("this token is over its limit of %d requests a second", t.rate))
	}
	return nil
}

func limiterOf[K comparable](all *simplelru.LRU[K, *rate.Limiter], key K, limit rate.Limit, burst int) *rate.Limiter {
	limiter, ok := all.Get(key)
	if !ok {
		limiter = rate.NewLimiter(limit, burst)
		all.Add(key, limiter)
	}
	return limiter
}

func tooMany(limiter *rate.Limiter, now time.Time, why string) error {
	wait := time.Duration((1 - limiter.TokensAt(now)) / float64(limiter.Limit()) * float64(time.Second))
	return &refusal{status: http.StatusTooManyRequests, text: why + "; try again shortly", retryAfter: max(wait, time.Second)}
}
