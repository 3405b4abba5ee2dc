package doctor

import (
	"fmt"

	"agentboard/internal/rulebook"
	"agentboard/internal/store"
	"agentboard/internal/team"
)

// team reports on the link to a team's server. Without it the gate stays on, by the last policy that arrived.
func (m *Machine) team(b *Broker) Finding {
	const rejoin = "run agentboard join again, or agentboard leave"
	member, err := rulebook.ReadMembership(m.Home)
	switch {
	case err != nil:
		return found(Failure, rejoin, "%s cannot be read, so the team's policy is unknown and every side effect asks", m.Home.Team())
	case member == nil && m.isServer(b):
		return m.charter()
	case member == nil:
		return fine("this machine has joined no server")
	case b == nil || b.Link == nil:
		var waiting int
		_ = m.read(func(r store.Reader) (err error) { // the check of the chain reports a database that cannot be read
			waiting, err = r.CountParcels()
			return err
		})
		return fine("joined %s as %s; the link is made when the broker runs%s", member.URL, member.Terms.Name, unsentText(waiting, 0))
	}
	link, unsent := b.Link, int64(0)
	if link.Entries > 0 { // which is unknown until the server has been heard from
		unsent = b.Entries - link.Entries
	}
	behind, meanwhile := unsentText(link.Waiting, unsent), "The team's last policy holds, and its asks go to the host's own prompt"
	if member.Terms.Settings.DenyOffline {
		meanwhile = "The team's last policy holds, and its asks are refused"
	}
	switch {
	case link.URL == "":
		return found(Failure, rejoin, "the token or the authority for %s is missing or damaged. %s", member.URL, meanwhile)
	case link.Refused:
		return found(Failure, fmt.Sprintf("ask the administrator for a new token named %s, and run agentboard join %s", link.Name, link.URL), "%s%s. %s", link.Problem, behind, meanwhile)
	case !link.Up:
		return found(Warning, "check the network and the server; the broker tries again by itself, and loses nothing", "%s is out of reach: %s%s. %s", link.URL, link.Problem, behind, meanwhile)
	case link.Forked:
		return found(Failure, "ask the administrator for a token of a new name, and run agentboard join "+link.URL, "%s", link.Problem)
	case link.Problem != "":
		return found(Warning, "check what stands before the server, such as a proxy's limit on bodies; the broker tries again by itself",
			"asks reach %s, but the log does not: %s%s", link.URL, link.Problem, behind)
	}
	return fine("linked to %s as %s%s", link.URL, link.Name, behind)
}

// charter compares a server's files with those that its database has in force.
func (m *Machine) charter() Finding {
	var problem, fix string
	_ = m.read(func(r store.Reader) (err error) { // the check of the database reports one that cannot be read
		problem, fix, err = team.Mismatch(r, m.Book.User())
		return err
	})
	if problem != "" {
		return found(Failure, fix, "%s", problem)
	}
	return fine("this machine has joined no server")
}

func unsentText(updates int, entries int64) (text string) {
	if updates > 0 {
		text += fmt.Sprintf("; updates to send: %d", updates)
	}
	if entries > 0 {
		text += fmt.Sprintf("; entries to send: %d", entries)
	}
	return text
}
