package server

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"agentboard/internal/bus"
)

// folderCheck is how often a reader has the hub look for a folder that was missing.
const folderCheck = 2 * time.Second

// steps sends the events of decisions over a WebSocket. For a slow reader the bus loses
// the oldest events, and says so. One that has stopped reading is dropped.
func (s *Server) steps(w http.ResponseWriter, r *http.Request) {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		s.fail(w, refuse(http.StatusUpgradeRequired, "/events is a WebSocket"))
		return
	}
	stream := s.Bus.Stream() // before the greeting, so that no change falls between them
	defer stream.Close()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // sameSite has checked the origin, and knows of proxies
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	go func() {
		defer hangUp()
		for { // what a reader says is ignored
			if _, _, err := conn.Read(ctx); err != nil {
				return
			}
		}
	}()

	hasToken := tokenOf(r) != ""
	check := time.NewTicker(folderCheck)
	defer check.Stop()
	for events := s.Hub.Catalog().Greeting(); (!hasToken || readmit(r) == nil) && send(ctx, conn, events) == nil; events = stream.Take() {
		select {
		case <-ctx.Done():
			return
		case <-check.C:
			s.Hub.Catalog()
		case <-stream.Woken():
		}
	}
}

func send(ctx context.Context, conn *websocket.Conn, events []bus.Event) error {
	for _, event := range events {
		message, err := json.Marshal(event)
		if err == nil {
			writing, cancel := context.WithTimeout(ctx, stallLimit)
			err = conn.Write(writing, websocket.MessageText, message)
			cancel()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
