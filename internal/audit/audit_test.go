package audit

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/reference"
)

func sampleChain() [][]byte {
	var lines [][]byte
	prev, payload := Genesis, new(canon.Object).Set("n", 1e-7)
	for i, e := range []Entry{
		{Event: Call, Decision: call.Ask, Tool: "Bash", Detail: "rm 'é\u2028'", Effects: call.Delete, Destructive: true},
		{Event: Decision, Decision: call.Allow, Source: "operator", CostEUR: 2.0, Reason: strings.Repeat("long ", 300)},
		{Event: Call, Tool: "x", Payload: payload, PayloadHash: canon.Hash("x", payload)},
	} {
		e.Time = time.Unix(1_700_000_000, 0)
		var line []byte
		line, prev = e.Seal(int64(i+1), prev)
		lines = append(lines, line)
	}
	return lines
}

func verify(t *testing.T, log []byte) Report {
	t.Helper()
	report, err := Known{}.Verify(Lines(bytes.NewReader(log)))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func join(lines ...[]byte) []byte { return bytes.Join(lines, []byte("\n")) }

func TestChainVerifiesHoweverItWasSaved(t *testing.T) {
	saved := "\uFEFF" + strings.ReplaceAll(string(join(sampleChain()...)), "\n", "\r\n\r\n")
	if got, want := verify(t, []byte(saved)), verify(t, join(sampleChain()...)); !want.Intact || want.Entries != 3 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %+v, want the same intact chain of 3", got, want)
	}
}

func TestEveryChangedByteBreaksTheChain(t *testing.T) {
	lines := sampleChain()
	for n, line := range lines {
		for i := range line {
			damaged := slices.Clone(lines)
			damaged[n] = bytes.Clone(line)
			damaged[n][i] ^= 1
			if report := verify(t, join(damaged...)); report.Intact || report.Break.Line != n+1 {
				t.Fatalf("byte %d of line %d was changed: got %+v", i, n+1, report)
			}
		}
	}
}

func TestMovedLinesBreakTheChain(t *testing.T) {
	l := sampleChain()
	for name, c := range map[string]struct {
		log   []byte
		line  int
		fault Fault
	}{
		"first removed":  {join(l[1], l[2]), 1, WrongPrev},
		"middle removed": {join(l[0], l[2]), 2, WrongPrev},
		"repeated":       {join(l[0], l[1], l[1]), 3, WrongPrev},
		"restarted":      {join(l[0], l[1], l[0]), 3, Restart},
		"torn":           {join(l[0], l[1][:50]), 2, Unreadable},
	} {
		if b := verify(t, c.log).Break; b == nil || b.Line != c.line || b.Fault != c.fault {
			t.Errorf("%s: got %v, want %s at line %d", name, b, c.fault, c.line)
		}
	}
}

func TestReferenceChains(t *testing.T) {
	if r := verify(t, reference.Read(t, "fixtures/agent-board/audit-chain.log")); !r.Intact || r.Entries != 39 {
		t.Errorf("got %+v, want 39 intact entries", r)
	}
	if b := verify(t, reference.Read(t, "fixtures/agent-board/audit-chain-restarted.log")).Break; b == nil || b.Line != 3 || b.Fault != Restart {
		t.Errorf("got %v, want a restart at line 3", b)
	}
}

func TestSummary(t *testing.T) {
	input, _ := canon.Parse([]byte(`{"z": 1, "password": "hunter2", "b": [true, null], "a": "two\nlines` + strings.Repeat(".", 40) + `", "c": 1.0}`))
	want := "T — a=two lines" + strings.Repeat(".", 31) + "… · b=[True, None] · c=1.0 · password=REDACTED"
	if got := Summary(call.Call{Tool: "T", Input: input}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
