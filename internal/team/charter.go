package team

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/config"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// The team's files come into force when they are saved on any replica, and every replica
// hands out those. What is missing, broken or out of date never replaces them.

// Open puts a server's files in force, or says why it must not start with them.
func (d *Desk) Open() error {
	user := d.Book.User()
	if user.Unreliable {
		return fmt.Errorf("the server would run without the team's rules, since a file is broken and has no good version here: %s",
			strings.Join(user.Problems.Errors(), "; "))
	}
	d.enacted.Store(user)
	return d.enact(user, true)
}

// Follow puts the server's files in force if they have been saved since it last looked.
func (d *Desk) Follow() error {
	if last := d.enacted.Load(); last == nil || last == d.Book.User() {
		return nil
	}
	d.enacting.Lock()
	defer d.enacting.Unlock()
	last, user := d.enacted.Load(), d.Book.User()
	if !user.Unreliable && !same(rulebook.CharterOf(last), rulebook.CharterOf(user)) {
		if err := d.enact(user, false); err != nil {
			return err
		}
	}
	if !user.Unreliable { // or else what was saved with the broken file is still to come
		d.enacted.Store(user)
	}
	return nil
}

func (d *Desk) enact(user *config.Snapshot, starting bool) error {
	own := rulebook.CharterOf(user)
	body, _ := json.Marshal(own) // only text and numbers
	hash := fmt.Sprintf("%x", sha256.Sum256(body))
	return d.Store.UpdateDurably(func(tx *store.Tx) error {
		inForce, err := charterIn(tx.Reader)
		if err != nil {
			return err
		}
		tx.AfterCommit(func() { d.Book.SetCharter(inForce) })
		if inForce != nil {
			replaced, err := tx.HadCharter(hash)
			switch problem, fix := lack(inForce, user); {
			case err != nil, same(own, inForce):
				return err
			case problem != "" && starting:
				return fmt.Errorf("%s; %s", problem, fix)
			case problem != "":
				return nil
			case starting && d.Store.Shared() && (replaced || slices.ContainsFunc(inForce.Files.Names(), func(name string) bool { return own.Files[name] == "" })):
				return nil // this replica has been left behind
			}
			entry := d.ownEntry(audit.Policy, "", "the team's rules have changed: "+strings.Join(differences(own, inForce), ", "))
			entry.Decision, entry.Detail = call.Pass, "sha256:"+hash
			if err := announce(tx, entry); err != nil {
				return err
			}
		}
		inForce = own
		return tx.SetCharter(hash, string(body))
	})
}

func charterIn(r store.Reader) (*rulebook.Charter, error) {
	body, err := r.Charter()
	charter, parseErr := rulebook.ParseCharter(body)
	return charter, errors.Join(err, parseErr)
}

func same(a, b *rulebook.Charter) bool { return len(differences(a, b)) == 0 }

// differences names the files that two charters disagree on.
func differences(a, b *rulebook.Charter) (names []string) {
	if a.Settings != b.Settings {
		names = append(names, "config.json")
	}
	for _, name := range slices.Concat(a.Files.Names(), b.Files.Names()) {
		if a.Files[name] != b.Files[name] && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// lack says which of the two main files a server does not have, though its team has had rules in them.
func lack(inForce *rulebook.Charter, user *config.Snapshot) (problem, fix string) {
	var names []string
	if inForce.Settings != settings.Default().Team && user.Sources["config.json"] == "" {
		names = append(names, "config.json")
	}
	if inForce.Files["policy.json"] != "" && user.Sources["policy.json"] == "" {
		names = append(names, "policy.json")
	}
	if len(names) == 0 {
		return "", ""
	}
	return "the team has rules in " + strings.Join(names, " and ") + ", which this home lacks",
		"copy the team's files into it, or to do without a file's rules, save that file with {} in it"
}

func mismatch(inForce *rulebook.Charter, user *config.Snapshot) (problem, fix string) {
	if problem, fix = lack(inForce, user); problem != "" {
		return problem, fix
	} else if names := differences(rulebook.CharterOf(user), inForce); len(names) > 0 {
		return "this home differs from the team's rules in force, in " + strings.Join(names, ", "),
			"give every replica the same files; to put this home's in force, save a change to its policy.json while it serves"
	}
	return "", ""
}

// Mismatch says how a home's files differ from those in force in its database, if they do, and what to do.
func Mismatch(r store.Reader, user *config.Snapshot) (problem, fix string, _ error) {
	inForce, err := charterIn(r)
	if inForce != nil {
		problem, fix = mismatch(inForce, user)
	}
	return problem, fix, err
}

// Problem is [Mismatch] for a running server, in one line.
func (d *Desk) Problem() string {
	if d.enacted.Load() == nil {
		return ""
	}
	_ = d.Follow() // what cannot be put in force shows as a difference
	if problem, fix := mismatch(d.Book.Charter(), d.Book.User()); problem != "" {
		return problem + "; " + fix
	}
	return ""
}
