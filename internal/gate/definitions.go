package gate

import (
	"errors"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

// A Definition is how a server describes a tool to the model. One that changes
// can give the model new instructions under a name that rules already allow.
type Definition struct {
	Source      string // tells its server from a namesake
	Hash        string // of its description and schemas; empty if it is not known
	Description string
}

const descriptionWidth = 1000

func (d Definition) pinName(tool string) string { return d.Source + "\n" + tool }

// See notes the tools that a server lists, by name. It returns those that are not
// as they were accepted.
func (g *Gate) See(tools map[string]Definition) (changed []string, err error) {
	err = g.store.Update(func(tx *store.Tx) error {
		for tool, d := range tools {
			if differs, err := g.see(tx, tool, d); err != nil {
				return err
			} else if differs {
				changed = append(changed, tool)
			}
		}
		return nil
	})
	return changed, err
}

// see accepts a tool's first definition, and flags any other once.
func (g *Gate) see(tx *store.Tx, tool string, d Definition) (differs bool, err error) {
	if d.Hash == "" {
		return false, nil
	}
	pin, err := tx.Pin(d.pinName(tool))
	switch {
	case err != nil:
		return false, err
	case pin == nil:
		return false, tx.SavePin(&store.Pin{Tool: d.pinName(tool), Accepted: d.Hash, Seen: tx.Now})
	case pin.Accepted == d.Hash || pin.Flagged == d.Hash:
		if tx.Now.Sub(pin.Seen) > 24*time.Hour {
			pin.Seen = tx.Now
			err = tx.SavePin(pin)
		}
		return pin.Accepted != d.Hash, err
	}
	pin.Flagged, pin.Seen = d.Hash, tx.Now
	entry := g.OperatorEntry(audit.Redefined, "", mask.Clip(tool, noteWidth)+" has a new description or schema")
	entry.Decision, entry.Role, entry.Detail = call.Ask, "", mask.Clip(d.Description, descriptionWidth)
	tx.Announce(string(audit.Redefined), entry.Summary)
	return true, errors.Join(tx.SavePin(pin), tx.Record(entry))
}

func (g *Gate) checkDefinition(tx *store.Tx, h *hearing) error {
	d := h.query.Definition
	changed, err := g.see(tx, h.Call.Tool, d)
	if changed {
		h.redefined = &store.Pin{Tool: d.pinName(h.Call.Tool), Accepted: d.Hash}
		h.askFirmly("redefined", "this tool's description or schema has changed since it was last seen. Its description is now: "+mask.Clip(d.Description, descriptionWidth))
	}
	return err
}

// acceptDefinition takes the approval of a call for that of the change which its request showed.
func acceptDefinition(tx *store.Tx, r *store.Request) error {
	if r.Origin.Redefined == nil {
		return nil
	}
	return tx.SavePin(r.Origin.Redefined)
}
