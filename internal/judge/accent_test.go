package judge

import "testing"

// macOS opens the same file whichever way an accent is encoded.
func TestGuardsHoldForEitherSpellingOfAnAccent(t *testing.T) {
	r := defaults()
	r.Machine.Home, r.Places.Home, r.Places.State = "/srv/caf\u00e9", "/srv/caf\u00e9", "/srv/caf\u00e9/state"
	expect(t, r.judge, `
		deny: Write {"file_path": "/srv/cafe\u0301/state/policy.json"}
		ask: Read {"file_path": "/srv/cafe\u0301/.aws/config"}
		pass: Read {"file_path": "/srv/cafe/.aws/config"}`)
}
