package federation

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"agentboard/internal/home"
	"agentboard/internal/reference"
)

func sealed(t *testing.T, logs map[string]history) (f Folder, seal []byte, key string) {
	f = Folder(t.TempDir())
	for name, log := range logs {
		must(t, os.WriteFile(f.Path(name), log.text(), 0o600))
	}
	dir := home.Dir(t.TempDir())
	signer, err := Sealer(dir)
	must(t, err)
	seal, err = f.Seal(t.Context(), signer, time.Unix(1, 0))
	must(t, err)
	key, err = SealKey(dir)
	must(t, err)
	return f, seal, key
}

func TestSealCatchesWhatIsNoLongerThere(t *testing.T) {
	signer := newSigner(t)
	log, other := history{}.grown(t, 7, "lab", &signer), history{}.grown(t, 2, "shop", nil)
	for _, c := range []struct {
		now   history
		fault string
	}{
		{log, ""},
		{log.grown(t, 4, "lab", &signer), ""},
		{nil, "missing"},
		{log[:6], "cut"},
		{log[4:], "cut head"},
		{log[:6].grown(t, 2, "changed", nil), "rewritten"},
		{append(history{log[1], log[0]}, log[2:]...), "broken at entry 1"},
	} {
		f, seal, key := sealed(t, map[string]history{"lab": log, "shop": other})
		must(t, os.WriteFile(f.Path("later"), other.text(), 0o600))
		if must(t, os.WriteFile(f.Path("lab"), c.now.text(), 0o600)); c.now == nil {
			must(t, os.Remove(f.Path("lab")))
		}
		report, err := f.Check(t.Context(), seal, key)
		must(t, err)
		if report.Holds != (c.fault == "") || len(report.Deployments) != 3 || !strings.HasPrefix(report.Deployments[0].Fault, c.fault) {
			t.Errorf("got %+v, want the fault %q", report, c.fault)
		}
	}
}

func TestSealCoversWhatCameBeforeARestart(t *testing.T) {
	log := history(entriesOf(reference.Read(t, "fixtures/agent-board/audit-chain-restarted.log")))
	f, seal, key := sealed(t, map[string]history{"old": log})
	replaced := append(history{}.grown(t, 2, strings.Repeat("x", restartLength), nil), log[2:]...)
	must(t, os.WriteFile(f.Path("old"), replaced.text(), 0o600))
	if report, err := f.Check(t.Context(), seal, key); err != nil || !strings.HasPrefix(report.Deployments[0].Fault, "rewritten") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestAChangedSealIsRefused(t *testing.T) {
	log := history{}.grown(t, 2, "lab", nil)
	f, seal, key := sealed(t, map[string]history{"lab": log})
	for i := range bytes.Index(seal, []byte("\n\n")) {
		changed := bytes.Clone(seal)
		changed[i] ^= 1
		_, err := f.Check(t.Context(), changed, key)
		wantError(t, err, "no valid signature")
	}
	_, err := f.Check(t.Context(), seal, newSigner(t).Key)
	wantError(t, err, "no valid signature")
	if report, err := f.Check(t.Context(), append([]byte("\uFEFF"), bytes.ReplaceAll(seal, []byte("\n"), []byte("\r\n"))...), key); !report.Holds {
		t.Errorf("as Windows saves it: got %+v, %v", report, err)
	}

	must(t, os.WriteFile(f.Path("lab"), log[1:].text(), 0o600))
	_, err = f.Seal(t.Context(), newSigner(t), time.Unix(1, 0))
	wantError(t, err, "nothing was sealed")
}
