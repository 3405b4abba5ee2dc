package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/broker"
)

const teamVariable = "AGENT_BOARD_TEAM"

// servingFlags returns what reads the flags that say how a broker is reached. Each wins over its variable.
func (a *app) servingFlags(cmd *cobra.Command) func() (broker.Serving, error) {
	var s broker.Serving
	flags := cmd.Flags()
	flags.StringVar(&s.Listen, "listen", "", "listen on `HOST:PORT` (AGENT_BOARD_LISTEN)")
	flags.StringVar(&s.PublicURL, "public-url", "", "the `URL` by which others reach the broker (AGENT_BOARD_PUBLIC_URL)")
	flags.StringVar(&s.TLSCert, "tls-cert", "", "the certificate's PEM `FILE`, read again when it changes (AGENT_BOARD_TLS_CERT)")
	flags.StringVar(&s.TLSKey, "tls-key", "", "its key's PEM `FILE` (AGENT_BOARD_TLS_KEY)")
	flags.StringSliceVar(&s.Proxies, "proxy", nil, "answer only a proxy in this `CIDR`, which ends TLS; may be repeated (AGENT_BOARD_PROXY)")
	flags.BoolVar(&s.Team, "team", false, "ask every caller for a token, even on loopback ("+teamVariable+")")
	return func() (_ broker.Serving, err error) {
		for name, text := range map[string]*string{
			"AGENT_BOARD_LISTEN": &s.Listen, "AGENT_BOARD_PUBLIC_URL": &s.PublicURL, "AGENT_BOARD_TLS_CERT": &s.TLSCert, "AGENT_BOARD_TLS_KEY": &s.TLSKey,
		} {
			*text = cmp.Or(*text, strings.TrimSpace(a.getenv(name)))
		}
		if s.Proxies == nil {
			s.Proxies = strings.Fields(strings.ReplaceAll(a.getenv("AGENT_BOARD_PROXY"), ",", " "))
		}
		if !flags.Changed("team") {
			if s.Team, err = a.switchedOn(teamVariable); err != nil {
				return s, err
			}
		}
		for name, number := range map[string]**int{
			"AGENT_BOARD_RATE_LIMIT": &s.Rate, "AGENT_BOARD_FAILURE_LIMIT": &s.Failures, "AGENT_BOARD_DRAIN_SECONDS": &s.DrainSeconds,
		} {
			if text := strings.TrimSpace(a.getenv(name)); text != "" {
				n, err := strconv.ParseUint(text, 10, 24)
				if err != nil {
					return s, fmt.Errorf("%s is %q; set it to a whole number, or to 0 for none", name, text)
				}
				*number = new(int(n))
			}
		}
		return s, nil
	}
}

// switchedOn refuses a word that it does not know, since off is the less safe guess.
func (a *app) switchedOn(name string) (bool, error) {
	switch text := strings.TrimSpace(a.getenv(name)); strings.ToLower(text) {
	case "1", "true", "yes", "on":
		return true, nil
	case "", "0", "false", "no", "off":
		return false, nil
	default:
		return false, fmt.Errorf("%s is %q; set it to 1 or 0", name, text)
	}
}
