package audit

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
	"pgregory.net/rapid"

	"agentboard/internal/canon"
)

func newSigner(t *testing.T) Signer {
	t.Helper()
	private, public, err := note.GenerateKey(rand.Reader, "test")
	signer, signerErr := note.NewSigner(private)
	if err != nil || signerErr != nil {
		t.Fatal(err, signerErr)
	}
	return Signer{signer, public}
}

// signedChain has a checkpoint for each c in shape, and a decision for any other letter.
func signedChain(t *testing.T, signer Signer, shape string, keptFrom int64) (lines [][]byte) {
	t.Helper()
	var v Verifier
	for _, letter := range shape {
		e := Entry{Event: Decision, Summary: string(letter), Request: fmt.Sprintf("request-%03d", v.Size+1)}
		line, _ := e.Seal(v.Size+1, v.head())
		if letter == 'c' {
			line, _, _ = v.Sign(signer, Stamp{KeptFrom: keptFrom})
		}
		if broken := v.Add(line); broken != nil {
			t.Fatal(broken)
		}
		lines = append(lines, line)
	}
	return lines
}

// relink mends the numbers and hashes of a damaged chain, as anyone can.
func relink(lines [][]byte) (mended [][]byte) {
	prev := Genesis
	for i, line := range lines {
		var f fields
		_ = f.read(line)
		entry, _ := canon.Parse(f.appendWithout(nil, "hash"))
		line, prev = seal(entry.(*canon.Object).Set("seq", canon.IntOf(int64(i+1))).Set("prev", prev), prev)
		mended = append(mended, line)
	}
	return mended
}

func (k Known) check(t *testing.T, lines [][]byte) Report {
	t.Helper()
	report, err := k.Verify(Lines(bytes.NewReader(join(lines...))))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func noteAt(lines [][]byte, seq int) []Note {
	n, _, _ := NoteOf(lines[seq-1])
	return []Note{n}
}

func TestEveryDamageIsCaughtAtEveryPosition(t *testing.T) {
	signer := newSigner(t)
	good := signedChain(t, signer, "eeeceeceeeec", 0)
	known := Known{Key: signer.Key, Notes: noteAt(good, len(good)), Sealed: true}
	if r := known.check(t, good); !r.Intact || r.Signed != 12 || len(r.Unproven) > 0 {
		t.Fatalf("the undamaged chain: got %+v", r)
	}
	forged, _ := (&Entry{Event: Decision, Summary: "forged"}).Seal(1, "")
	try := func(what string, first int, damaged [][]byte) {
		slack := 0
		if len(damaged) > 0 && bytes.Contains(damaged[0], []byte(`"note"`)) {
			slack = 1 // a log may start at a checkpoint, so the next line may be the first to fail
		}
		if b := known.check(t, damaged).Break; b == nil || b.Line < first || b.Line > first+slack {
			t.Errorf("%s: got %v, want a break at line %d", what, b, first)
		}
		// With the hashes mended, the damage shows at the next checkpoint.
		if b := known.check(t, relink(damaged)).Break; b == nil || b.Line < first {
			t.Errorf("%s, and relinked: got %v, want a break from line %d on", what, b, first)
		}
	}
	for i := range good {
		changed := slices.Clone(good)
		changed[i] = bytes.Replace(good[i], []byte(`"summary":"`), []byte(`"summary":"x`), 1)
		try(fmt.Sprint("changed ", i+1), i+1, changed)
		try(fmt.Sprint("dropped ", i+1), i+1, slices.Delete(slices.Clone(good), i, i+1))
		try(fmt.Sprint("cut after ", i), i+1, good[:i])
		try(fmt.Sprint("added after ", i+1), i+2, slices.Insert(slices.Clone(good), i+1, forged))
		try(fmt.Sprint("added before ", i+1), i+1, slices.Insert(slices.Clone(good), i, forged))
		if i > 0 {
			try(fmt.Sprint("cut before ", i+1), 1, good[i:])
		}
		for j := range i {
			swapped := slices.Clone(good)
			swapped[i], swapped[j] = swapped[j], swapped[i]
			try(fmt.Sprint("swapped ", j+1, " and ", i+1), j+1, swapped)
		}
	}
}

func TestWhatOnlyOutsideKnowledgeShows(t *testing.T) {
	signer, other := newSigner(t), newSigner(t)
	good, pruned := signedChain(t, signer, "eeceec", 0), signedChain(t, signer, "eeceec", 3)
	withKey, withNote := Known{Key: signer.Key, Sealed: true}, Known{Notes: noteAt(good, 6)}
	for name, c := range map[string]struct {
		lines [][]byte
		known Known
		fault Fault
		doubt string // when nothing is known
	}{
		"signed by another":         {signedChain(t, other, "eeceec", 0), withKey, WrongKey, "who signed it"},
		"checkpoints stripped":      {signedChain(t, signer, "eeee", 0), withKey, Unsigned, "no signed checkpoint"},
		"appended":                  {signedChain(t, signer, "eeceece", 0), withKey, Unsigned, "what follows entry 6"},
		"emptied":                   {nil, withKey, Unsigned, "cut from the end"},
		"deleted":                   {nil, withNote, CutTail, "cut from the end"},
		"cut at a checkpoint":       {good[:3], withNote, CutTail, "cut from the end"},
		"rewritten with the key":    {signedChain(t, signer, "exceeceec", 0), withNote, Rewritten, "cut from the end"},
		"the last one signed again": {pruned[2:], withNote, Rewritten, "before entry 3"},
	} {
		if b := c.known.check(t, c.lines).Break; b == nil || b.Fault != c.fault {
			t.Errorf("%s: got %v, want %s", name, b, c.fault)
		}
		if r := (Known{}).check(t, c.lines); !r.Intact || !strings.Contains(fmt.Sprint(r.Unproven), c.doubt) {
			t.Errorf("%s, with nothing known: got %+v, want a doubt about %q", name, r, c.doubt)
		}
	}
	if r := (Known{Key: signer.Key, Partial: true}).check(t, good[2:]); !r.Intact || r.First != 3 {
		t.Errorf("a part: got %+v", r)
	}
}

func TestNothingCanBeAddedToTheLastNote(t *testing.T) {
	lines := signedChain(t, newSigner(t), "ec", 0)
	for _, extra := range []string{`\n`, `— stranger AAAAAAAAAAAA\n`} {
		longer := bytes.Replace(lines[1], []byte(`\n","payload_hash"`), []byte(`\n`+extra+`","payload_hash"`), 1)
		if b := (Known{}).check(t, relink([][]byte{lines[0], longer})).Break; b == nil || b.Fault != BadCheckpoint {
			t.Errorf("with %s: got %v", extra, b)
		}
	}
}

func TestANoteSurvivesBeingPasted(t *testing.T) {
	signer := newSigner(t)
	want := noteAt(signedChain(t, signer, "ec", 0), 2)[0]
	if got, err := OpenNote("\n  "+strings.ReplaceAll(want.Text, "\n", " \r\n  "), signer.Key); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAPayloadMustRehash(t *testing.T) {
	line, _ := (&Entry{Tool: "x", Payload: new(canon.Object).Set("n", 1.0), PayloadHash: canon.Hash("x", new(canon.Object).Set("n", canon.IntOf(1)))}).Seal(1, Genesis)
	if b := verify(t, line).Break; b == nil || b.Fault != WrongPayload {
		t.Errorf("got %v, want a wrong payload", b)
	}
}

func TestEachSegmentAfterARestartIsChecked(t *testing.T) {
	l := sampleChain()
	r := verify(t, join(l[0], l[1], l[0], l[2], l[1], l[0], l[1], l[2]))
	if r.Intact || r.Entries != 2 || r.Break.Fault != Restart || len(r.Restarts) != 2 {
		t.Fatalf("got %+v", r)
	}
	if broken, intact := r.Restarts[0], r.Restarts[1]; broken.Break == nil || broken.Break.Line != 4 || intact != (Segment{Line: 6, Entries: 3}) {
		t.Errorf("got %+v, want one broken at line 4 and one intact", r.Restarts)
	}
}

func TestTreeIsTlogsAndResumes(t *testing.T) {
	var whole Verifier
	var saved []byte
	nodes := storedHashes{}
	for _, line := range signedChain(t, newSigner(t), strings.Repeat("eeeec", 14), 0) {
		var resumed Verifier
		_ = json.Unmarshal(saved, &resumed.State)
		if a, b := whole.Add(line), resumed.Add(line); a != nil || b != nil || !reflect.DeepEqual(whole.State, resumed.State) {
			t.Fatalf("entry %d: got %v and %v, and states %+v and %+v", whole.Size, a, b, whole.State, resumed.State)
		}
		saved, _ = json.Marshal(resumed.State)
		_ = nodes.add(whole.Size-1, tlog.RecordHash([]byte(whole.Head)))
		if want, err := tlog.TreeHash(whole.Size, nodes); err != nil || whole.Root() != want {
			t.Fatalf("%d entries: got root %v, want %v (%v)", whole.Size, whole.Root(), want, err)
		}
	}
}

func TestProofs(t *testing.T) {
	signer := newSigner(t)
	lines := signedChain(t, signer, "eeeeeceeeeeeeeeeeeceec", 0)
	prove := func(lines [][]byte, id string) (*Proof, error) {
		return Prove(Lines(bytes.NewReader(join(lines...))), id)
	}
	for _, start := range []int{0, 5} {
		for seq := start + 1; seq < len(lines); seq++ {
			p, err := prove(lines[start:], strconv.Itoa(seq))
			if err != nil || p.Entry != string(lines[seq-1]) || p.Check(signer.Key) != nil {
				t.Fatalf("entry %d of a log from %d: got %+v, %v", seq, start+1, p, err)
			}
			for what, damage := range map[string]func(*Proof){
				"entry":  func(p *Proof) { p.Entry = strings.Replace(p.Entry, `"summary":"`, `"summary":"x`, 1) },
				"other":  func(p *Proof) { p.Entry, p.Seq = string(lines[seq]), p.Seq+1 },
				"number": func(p *Proof) { p.Seq-- },
				"path":   func(p *Proof) { p.Path = append(tlog.RecordProof{{}}, p.Path[1:]...) },
				"note":   func(p *Proof) { p.Note = strings.Replace(p.Note, "\n", "\n1", 1) },
			} {
				bad := *p
				if damage(&bad); bad.Check(signer.Key) == nil {
					t.Errorf("entry %d: the proof holds with a changed %s", seq, what)
				}
			}
		}
	}
	if p, err := prove(lines, "request-008"); err != nil || p.Seq != 8 || p.Check(newSigner(t).Key) == nil {
		t.Errorf("by request: got %+v, %v, want entry 8 that holds only with its own key", p, err)
	}
	for _, id := range []string{"22", "23", "request", ""} {
		if _, err := prove(lines, id); err == nil {
			t.Errorf("got a proof for %q", id)
		}
	}
}

// The quick reader must agree with the parser on whatever it accepts.
func TestQuickReadingAgreesWithTheParser(t *testing.T) {
	keys := rapid.SampledFrom([]string{`"a"`, `"a b"`, `"a!"`, `"b"`, `"é"`, `""`, `"\u0061"`, `a`})
	values := rapid.SampledFrom([]string{
		`"x"`, `"é,}"`, `"\u00e9\"}"`, `"\ud800"`, "\"\t\"", "\"\xff\"", `"`, `0`, `12`, `012`, `-0`, `1.0`, `1E2`, `1 `, `NaN`, `null`, `tru`, ``,
		`[1, "]"]`, `{"z":1, "a":{}}`, `[1}`, `]`, `[]`, `["a"]`, `["a" ]`, `["\/"]`, `["a"]]`, `"\n\\"`, `"\/"`, `"\q"`,
	})
	rapid.Check(t, func(t *rapid.T) {
		text := "{"
		for i := range rapid.IntRange(1, 3).Draw(t, "members") {
			text += []string{"", ",", ", "}[i] + keys.Draw(t, "key") + []string{":", ": ", ":"}[i] + values.Draw(t, "value")
		}
		text += rapid.SampledFrom([]string{"}", "}", "} ", "}}", ",}", ""}).Draw(t, "end")
		var f fields
		value, want := canon.Parse([]byte(text))
		if got := f.read([]byte(text)); (got == nil) != (want == nil) || got == nil && !bytes.Equal(f.appendWithout(nil), canon.Append(nil, value)) {
			t.Fatalf("%s: got %s (%v), and the parser says %v", text, f.appendWithout(nil), got, want)
		}
	})
}
