package operator

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"agentboard/internal/audit"
	"agentboard/internal/store"
)

// Prefix starts every named token, so that one can be recognised where it should not be.
const Prefix = "abt_"

const (
	maxUnits   = 50
	labelWidth = 120 // of a card's unit
)

// The ways in which issuing and revoking are refused.
var (
	ErrBadOrder = errors.New("no token was issued")
	ErrNoToken  = errors.New("no such token; agentboard token list names them")
)

// An Order describes a token that is to be issued.
type Order struct {
	Name  string
	Kind  Kind
	Role  string
	Units []string
	Life  time.Duration // 0 for no expiry
}

var (
	validName = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,62}$`)
	// The log gives these names to others.
	reservedName = regexp.MustCompile(`^(token|owner|admin|administrator|operator|agent|terminal|host|gate|guard|policy|preset|grant|risk|quota|control|verifier|(board|cli)-.*)$`)
)

func (o Order) mistake() string {
	switch {
	case !validName.MatchString(o.Name):
		return fmt.Sprintf("the name %.80q must be 1 to 63 lower-case letters, digits, dots, dashes or underscores, starting with a letter or digit", o.Name)
	case reservedName.MatchString(o.Name):
		return fmt.Sprintf("the log already uses the name %q; choose that of a person or machine", o.Name)
	case !slices.Contains([]Kind{Operator, Viewer, Agent, Worker}, o.Kind):
		return fmt.Sprintf("the kind %.80q must be operator, viewer, agent or worker", o.Kind)
	case o.Role != "" && o.Kind != Agent && o.Kind != Worker:
		return "only the token of an agent or worker has a role"
	case o.Role != "" && !isLabel(o.Role), slices.ContainsFunc(o.Units, func(unit string) bool { return !isLabel(unit) }):
		return fmt.Sprintf("a role or unit must be 1 to %d printable characters, with no space at either end", labelWidth)
	case o.Kind == Worker && len(o.Units) > 0:
		return "tasks have no unit, so a worker's token cannot be limited to any"
	case len(o.Units) > maxUnits:
		return fmt.Sprintf("a token may have %d units", maxUnits)
	case o.Life < 0:
		return "its life must be more than 0"
	}
	return ""
}

func isLabel(text string) bool {
	return text != "" && text == strings.TrimSpace(text) && utf8.ValidString(text) && utf8.RuneCountInString(text) <= labelWidth &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// Issue makes a named token, and records that by ordered it. The secret is returned this once.
func (k *Keys) Issue(by string, o Order) (_ *store.Token, secret string, _ error) {
	if mistake := o.mistake(); mistake != "" {
		return nil, "", fmt.Errorf("%w: %s", ErrBadOrder, mistake)
	}
	secret = Prefix + rand.Text()
	t := &store.Token{
		ID: strings.ToLower(rand.Text()[:12]), Hash: store.HashOf(secret),
		Name: o.Name, Kind: string(o.Kind), Role: o.Role, Units: append([]string{}, o.Units...), Issuer: by,
	}
	err := k.store.UpdateDurably(func(tx *store.Tx) error {
		if t.Created = tx.Now; o.Life > 0 {
			t.Expires = tx.Now.Add(o.Life)
		}
		return errors.Join(tx.AddToken(t), k.record(tx, by, "issued", t))
	})
	if err != nil {
		return nil, "", err
	}
	return t, secret, nil
}

// Revoke ends the token with an id, or else every token with that name, and all that was derived from them.
func (k *Keys) Revoke(by, idOrName string) (revoked []*store.Token, _ error) {
	err := k.store.UpdateDurably(func(tx *store.Tx) (err error) {
		revoked, err = tx.Tokens()
		revoked = slices.DeleteFunc(revoked, func(t *store.Token) bool { return t.ID != idOrName && t.Name != idOrName })
		if len(revoked) == 0 {
			return cmp.Or(err, ErrNoToken)
		}
		for _, t := range revoked {
			err = errors.Join(err, tx.RemoveToken(t.ID), k.record(tx, by, "revoked", t))
		}
		return err
	})
	return revoked, err
}

// record also announces, which has every open stream look at its token again.
func (k *Keys) record(tx *store.Tx, by, act string, t *store.Token) error {
	news := fmt.Sprintf("%s %s's %s token (id %s)", act, t.Name, t.Kind, t.ID)
	if t.Role != "" {
		news += ", role " + t.Role
	}
	if len(t.Units) > 0 {
		news += ", units " + strings.Join(t.Units, ", ")
	}
	if t.Expires != 0 {
		news += ", until " + t.Expires.Time().UTC().Format(time.RFC3339)
	}
	tx.Announce(string(audit.Token), by+" "+news)
	return tx.Record(k.gate.OperatorEntry(audit.Token, by, news))
}

// Enlisted makes a worker's own token last no longer than that of whoever enlisted it.
func (k *Keys) Enlisted(worker string, by Identity) error {
	if !by.Named() {
		return nil
	}
	return k.store.UpdateDurably(func(tx *store.Tx) error { return tx.AddEnlistment(worker, by.ID) })
}

// OfWorker returns the identity of an enlisted worker, or nobody if the token that enlisted it has ended.
func (k *Keys) OfWorker(worker string) (Identity, error) {
	token, err := k.store.Read().Enlister(worker)
	if err != nil {
		return Identity{}, err
	}
	enlister, err := lender(k.store.Read(), &store.Credential{Token: token})
	if !enlister.Known() {
		return Identity{}, err
	}
	return Identity{Name: worker, Kind: Process, Role: enlister.Role}, nil
}
