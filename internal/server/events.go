package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/operator"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const (
	// beat is how often a quiet stream shows that it is alive, and checks that
	// its token still holds and that the user's files have not changed.
	beat = 5 * time.Second
	// pause lets a burst of changes go out as one event.
	pause = 20 * time.Millisecond
	// stallLimit is how long a browser may leave an event unread.
	stallLimit = 30 * time.Second

	recentDecisions = 30
)

// news is one event of the stream. A snapshot holds the whole board, and an
// update the present state of what has changed.
type news struct {
	Now      store.Time       `json:"now"`
	Status   *Status          `json:"status,omitempty"`
	Stats    store.Stats      `json:"stats"`
	Agents   []roster.Card    `json:"agents"`
	Requests []*store.Request `json:"requests"`
	Removed  []string         `json:"removed,omitempty"`
	Tasks    []string         `json:"tasks,omitempty"` // the ids of those that have changed
	Notices  []bus.Notice     `json:"notices,omitempty"`

	whole bool // it is a snapshot
}

func (n *news) empty() bool {
	return !n.whole && n.Status == nil && len(n.Agents)+len(n.Requests)+len(n.Removed)+len(n.Tasks)+len(n.Notices) == 0
}

func (n *news) readAll(r store.Reader) error {
	pending, err := r.PendingRequests()
	if err != nil {
		return err
	}
	settled, err := r.SettledRequests(recentDecisions)
	if err != nil {
		return err
	}
	slices.Reverse(settled)
	n.Requests = append(settled, pending...)
	if n.Agents, err = roster.Cards(r, pending); err != nil {
		return err
	}
	n.Stats, err = r.Stats()
	return err
}

func (n *news) readChanged(r store.Reader, changes bus.Changes) (err error) {
	for sid := range maps.Keys(changes.Agents) {
		agent, err := r.Agent(sid)
		if err != nil {
			return err
		}
		if agent == nil {
			n.Removed = append(n.Removed, sid)
			continue
		}
		card, err := roster.CardOf(r, agent)
		if err != nil {
			return err
		}
		if card.Blank() {
			n.Removed = append(n.Removed, sid)
		} else {
			n.Agents = append(n.Agents, card)
		}
	}
	for id := range maps.Keys(changes.Requests) {
		if request, err := r.Request(id); err != nil {
			return err
		} else if request != nil {
			n.Requests = append(n.Requests, request)
		}
	}
	slices.SortFunc(n.Requests, func(a, b *store.Request) int { return int(max(a.Created, a.Settled) - max(b.Created, b.Settled)) })
	n.Stats, err = r.Stats()
	return err
}

// A stream sends one board its server-sent events.
type stream struct {
	*Server
	lens
	w    http.ResponseWriter
	told Status
}

func (s *Server) events(w http.ResponseWriter, r *http.Request) {
	changes := s.Bus.Subscribe()
	defer changes.Close()
	who := identityOf(r)
	if who.Kind == operator.Operator {
		defer s.Presence.Connect(who.ID + r.URL.Query().Get("viewer"))()
	}
	beats := time.NewTicker(beat)
	defer beats.Stop()

	w.Header().Set("Content-Type", "text/event-stream")
	st := &stream{Server: s, lens: lens{who: who}, w: w}
	for err := st.send(bus.Changes{All: true}); err == nil; {
		select {
		case <-changes.Woken():
			if err = readmit(r); err == nil {
				err = st.send(changes.Take())
			}
			time.Sleep(pause)
		case <-beats.C:
			if err = readmit(r); err == nil {
				err = st.send(bus.Changes{})
			}
		case <-r.Context().Done():
			return
		}
	}
}

func (st *stream) send(changes bus.Changes) error {
	n, name := news{Tasks: slices.Sorted(maps.Keys(changes.Tasks)), Notices: changes.Notices, whole: changes.All}, "update"
	read := func(r store.Reader) error { return n.readChanged(r, changes) }
	if changes.All {
		read, name = n.readAll, "snapshot"
	}
	if status := st.statusFor(st.who); changes.All || !reflect.DeepEqual(status, st.told) {
		n.Status, st.told = &status, status
	} else if changes.Len() == 0 {
		return st.write(": still here\n\n")
	}
	if err := st.Store.View(func(r store.Reader) error { return cmp.Or(read(r), st.apply(r, &n)) }); err != nil {
		st.Log.Error("read the board", "error", err)
		return err
	} else if st.who.Limited() && n.empty() {
		return nil
	}
	n.Now = store.Now()
	data, err := json.Marshal(n)
	if err != nil {
		return err
	}
	return st.write("event: %s\ndata: %s\n\n", name, data)
}

func (st *stream) write(format string, args ...any) error {
	control := http.NewResponseController(st.w)
	if err := control.SetWriteDeadline(time.Now().Add(stallLimit)); err != nil {
		return err
	}
	_, err := fmt.Fprintf(st.w, format, args...)
	return errors.Join(err, control.Flush())
}
