package federation

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestACopyThatLostEntriesIsNotCalledIntact(t *testing.T) {
	signer := newSigner(t)
	log := history{}.grown(t, 7, "lab", &signer)
	for fault, left := range map[string]history{
		"missing:": nil, "cut:": log[:5], "cut head:": log[4:], "rewritten:": log[:5].grown(t, 4, "changed", nil),
	} {
		f := Folder(t.TempDir())
		expect := func(want string) {
			t.Helper()
			members, err := f.Members(t.Context())
			must(t, err)
			_, err = f.Seal(t.Context(), signer, time.Unix(1, 0))
			if len(members) != 1 || !strings.HasPrefix(members[0].Broken, want) || (members[0].Broken == "") != (want == "") || (err == nil) != (want == "") {
				t.Errorf("got %+v and from the seal %v, want the fault %q", members, err, want)
			}
		}
		must(t, send(t, log.source, f.Copy("lab")))
		if must(t, os.WriteFile(f.Path("lab"), left.text(), 0o600)); left == nil {
			must(t, os.Remove(f.Path("lab")))
		}
		expect(fault)
		must(t, f.Repair(t.Context())) // as a collector does when it starts
		expect(fault)

		must(t, os.RemoveAll(f.Path("lab")))
		must(t, send(t, log.source, f.Copy("lab")))
		expect("")

		must(t, send(t, log.grown(t, 2, "lab", &signer).source, f.Copy("lab")))
		must(t, os.WriteFile(f.Path("lab"), log.text(), 0o600))
		must(t, f.Repair(t.Context()))
		expect("cut: 9 entries")
	}
}

func TestNoCopyIsAHiddenFile(t *testing.T) {
	if got := Name(".lab.eu"); got != "lab.eu" {
		t.Errorf("got %q", got)
	}
	wantError(t, send(t, history{}.grown(t, 1, "", nil).source, Folder(t.TempDir()).Copy(".lab")), "cannot be a deployment's name")
}
