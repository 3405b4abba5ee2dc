package notify

import (
	"cmp"
	"crypto/rand"
	"net/url"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// These widths, in characters, keep a message within ntfy's 4,096 bytes and,
// once escaped, each of its lines within Slack's 3,000 characters.
const (
	nameWidth   = 60
	sidWidth    = 200
	detailWidth = 480
	reasonWidth = 300
)

// An event is what a webhook is told.
type event struct {
	kind  string
	id    string // the same in every attempt
	sid   string
	at    time.Time
	title string // never holds an agent's text
	data  eventData
}

// eventData is all that leaves the machine. Its JSON is a contract that only grows.
type eventData struct {
	Sid     string `json:"sid,omitempty"`
	Agent   string `json:"agent,omitempty"`
	Project string `json:"project,omitempty"`
	Link    string `json:"url,omitempty"`

	Request     string    `json:"req_id,omitempty"`
	Tool        string    `json:"tool,omitempty"`
	Detail      string    `json:"detail,omitempty"`
	Reason      string    `json:"reason,omitempty"`
	Effects     []string  `json:"effects,omitempty"`
	Destructive bool      `json:"destructive,omitempty"`
	Expires     time.Time `json:"expires,omitzero"`

	Task   string         `json:"task_id,omitempty"`
	Title  string         `json:"title,omitempty"`
	Status backlog.Status `json:"status,omitempty"`
}

func requestEvent(r *store.Request, agent *store.Agent, boardURL string) event {
	data := about(cmp.Or(agent, &store.Agent{Sid: r.Sid}))
	data.Request, data.Tool, data.Reason = r.ID, oneLine(r.Tool, nameWidth), oneLine(r.Reason, reasonWidth)
	data.Detail = oneLine(cmp.Or(r.Detail, r.Summary), detailWidth)
	data.Effects, data.Destructive, data.Expires = r.Effects.Names(), r.Destructive, r.Expires.Time().UTC()
	if boardURL != "" {
		data.Link = boardURL + "/#request=" + url.QueryEscape(r.ID)
	}
	title := "An agent needs your approval"
	if r.Destructive {
		title += " for a destructive call"
	}
	return event{kind: settings.EventRequest, id: "request_" + r.ID, sid: r.Sid, at: r.Created.Time(), title: title, data: data}
}

func heldEvent(agent *store.Agent, boardURL string) event {
	data := about(agent)
	if boardURL != "" {
		data.Link = boardURL + "/"
	}
	return event{kind: settings.EventHeld, id: "held_" + rand.Text(), sid: agent.Sid, at: time.Now(), title: "An agent is out of budget", data: data}
}

func taskEvent(t *backlog.Task, boardURL string) event {
	data := eventData{
		Task: t.ID, Title: oneLine(t.Title, detailWidth), Status: t.Status,
		Project: oneLine(filepath.Base(t.Project), nameWidth), Reason: oneLine(string(t.BlockedReason), reasonWidth),
	}
	if boardURL != "" {
		data.Link = boardURL + "/#task=" + url.QueryEscape(t.ID)
	}
	title := "A task waits to be landed"
	if t.Status == backlog.Blocked {
		title = "A task is blocked"
	}
	return event{kind: settings.EventTask, id: "task_" + rand.Text(), at: t.Updated, title: title, data: data}
}

func about(agent *store.Agent) eventData {
	data := eventData{Sid: oneLine(agent.Sid, sidWidth), Agent: oneLine(agent.Kind, nameWidth)}
	if agent.Project != "" {
		data.Project = oneLine(filepath.Base(agent.Project), nameWidth)
	}
	return data
}

// oneLine masks and clips an agent's text. It makes line breaks and invisible
// characters visible, so that the text cannot pose as another part of a message.
func oneLine(text string, width int) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return '↵'
		case r == '\t':
			return ' '
		case !unicode.IsGraphic(r):
			return unicode.ReplacementChar
		}
		return r
	}, mask.Clip(text, width))
}

// lines returns the event in words. Each line holds an agent's text.
func (e event) lines() []string {
	d := e.data
	who := "Agent: " + cmp.Or(d.Agent, oneLine(d.Sid, nameWidth))
	if d.Task != "" {
		who = "Task: “" + d.Title + "”"
	}
	if d.Project != "" {
		who += " in " + d.Project
	}
	lines := []string{who}
	if d.Request != "" {
		// A summary starts with the tool's name.
		if strings.HasPrefix(d.Detail, d.Tool+" — ") || d.Detail == d.Tool {
			lines = append(lines, "Call: "+d.Detail)
		} else {
			lines = append(lines, "Call: "+d.Tool+" — "+d.Detail)
		}
	}
	if d.Reason != "" {
		lines = append(lines, "Why: "+d.Reason)
	}
	return lines
}
