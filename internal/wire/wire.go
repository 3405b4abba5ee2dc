// Package wire is the protocol between agentboard-hook and the broker.
//
// A frame is a kind byte, a big-endian uint32 length and that many bytes. On
// each connection the hook sends a header frame of NUL-ended key=value fields
// and an input frame with the host's JSON, untouched. The broker replies with
// any number of [Waiting] frames and then one other. Closing the connection
// withdraws the call.
//
// The framing never changes and unknown header fields are ignored, so any two
// releases can at least agree on which of them is newer.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"
)

// Version is this release. It is a variable so that a build can set it.
var Version = "0.1.0"

// MaxInput is the largest input that a hook carries, and the largest frame.
const MaxInput = 64 << 20

// ErrTooLarge reports input beyond [MaxInput].
var ErrTooLarge = errors.New("the input is larger than 64 MiB; split the call into smaller ones")

// A Kind says what a frame holds.
type Kind byte

const (
	header Kind = 'H'
	input  Kind = 'I'
)

// The kinds of reply.
const (
	Answer   Kind = 'A' // what the hook prints
	Waiting  Kind = 'W' // a person is being asked, for at most so many seconds
	Outdated Kind = 'O' // the broker is older than the hook and should be replaced
	Ready    Kind = 'R' // from a handover: a broker is listening now
)

// The hosts that a hook can run under.
const (
	Claude = "" // which its plugin need not say
	Codex  = "codex"
	Crush  = "crush"
	Gemini = "gemini"
	ACP    = "acp" // not a hook: a worker, for the ACP agent that it drives
)

// A Request is one run of the hook.
type Request struct {
	Version string
	Host    string
	Event   string // by Claude Code's name for it
	Dir     string // where another host has started the hook
	// Ticket names this run. A hook that reconnects sends the same one, and is
	// given the request or the answer that it already had.
	Ticket string
	Parent int      // the process that started the hook
	Env    []string // KEY=value, for the few variables that describe the host
	Input  []byte

	Unreadable string // why there is no Input
	Resumed    bool   // an earlier connection was lost
	Replace    bool   // to a handover: the running broker is outdated
	Settled    bool   // to a broker: replacing it has been tried, so answer
	Offline    string // to a handover: why not to try for a broker
}

// Getenv returns one of the host's variables.
func (r *Request) Getenv(key string) string {
	for _, pair := range r.Env {
		if k, value, _ := strings.Cut(pair, "="); k == key {
			return value
		}
	}
	return ""
}

// A field is a header field that holds either a text or a flag.
type field struct {
	key  string
	text *string
	flag *bool
}

func (r *Request) fields() [10]field {
	return [...]field{
		{key: "version", text: &r.Version}, {key: "event", text: &r.Event}, {key: "ticket", text: &r.Ticket},
		{key: "unreadable", text: &r.Unreadable}, {key: "offline", text: &r.Offline}, {key: "host", text: &r.Host}, {key: "dir", text: &r.Dir},
		{key: "resumed", flag: &r.Resumed}, {key: "replace", flag: &r.Replace}, {key: "settled", flag: &r.Settled},
	}
}

func (r *Request) set(key, value string) {
	switch key {
	case "parent":
		r.Parent, _ = strconv.Atoi(value)
	case "env":
		r.Env = append(r.Env, value)
	}
	for _, f := range r.fields() {
		if f.key == key && f.text != nil {
			*f.text = value
		} else if f.key == key {
			*f.flag = true
		}
	}
}

// Encode returns the request's frames.
func (r *Request) Encode() []byte { return r.Append(nil) }

// Append appends the request's frames to dst.
func (r *Request) Append(dst []byte) []byte {
	fields := make([]byte, 0, 512)
	add := func(key, value string) {
		fields = append(append(append(append(fields, key...), '='), value...), 0)
	}
	for _, f := range r.fields() {
		if f.text != nil {
			add(f.key, *f.text)
		} else if *f.flag {
			add(f.key, "1")
		}
	}
	add("parent", strconv.Itoa(r.Parent))
	for _, pair := range r.Env {
		add("env", pair)
	}
	return AppendFrame(AppendFrame(dst, header, fields), input, r.Input)
}

// ReadRequest reads what [Request.Encode] wrote.
func ReadRequest(from io.Reader) (*Request, error) {
	fields, err := expect(from, header)
	if err != nil {
		return nil, err
	}
	r := new(Request)
	for pair := range strings.SplitSeq(string(fields), "\x00") {
		key, value, _ := strings.Cut(pair, "=")
		r.set(key, value)
	}
	r.Input, err = expect(from, input)
	return r, err
}

func expect(from io.Reader, want Kind) ([]byte, error) {
	kind, body, err := ReadFrame(from)
	if err == nil && kind != want {
		err = errors.New("not a hook's request")
	}
	return body, err
}

const prefixSize = 5

// AppendFrame appends one frame to dst.
func AppendFrame(dst []byte, kind Kind, body []byte) []byte {
	dst = binary.BigEndian.AppendUint32(append(dst, byte(kind)), uint32(len(body)))
	return append(dst, body...)
}

// ReadFrame reads one frame, and nothing beyond it.
func ReadFrame(from io.Reader) (Kind, []byte, error) {
	var prefix [prefixSize]byte
	if _, err := io.ReadFull(from, prefix[:]); err != nil {
		return 0, nil, err
	}
	size := binary.BigEndian.Uint32(prefix[1:])
	if size > MaxInput {
		return 0, nil, ErrTooLarge
	}
	body := make([]byte, size)
	_, err := io.ReadFull(from, body)
	return Kind(prefix[0]), body, err
}
