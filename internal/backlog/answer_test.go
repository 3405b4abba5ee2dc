package backlog

import (
	"strings"
	"testing"
)

func TestAReviewCountsOnlyIfItSaysOneThing(t *testing.T) {
	fenced := func(answer string) string { return "```json\n" + answer + "\n```" }
	for reply, want := range map[string]string{
		approved:                              "",
		"All is well.\n" + fenced(approved):   "",
		fenced(rejected) + fenced(approved):   "",
		"This is wrong and must not be used.": "does not end in a JSON answer",
		fenced(approved) + "\nBut it fails.":  "does not end in a JSON answer",
		fenced(`{"ok": true}`):                `needs output.status: "approved"`,
		fenced(`{"ok": "true"}`):              "does not fit its schema",
		fenced(`{"ok": false}`):               "needs a blocked_reason",
		fenced(`{"ok": false, "OK": true, "output": {"status": "approved"}}`):                                               "does not fit its schema",
		fenced(`{"ok": true, "output": {"status": "approved", "notes": "see ` + "```json" + ` above"}}`):                    "",
		fenced(`{"ok": true, "output": {"status": "approved"}, "revision_request": {"summary": "no"}}`):                     "has no blocked_reason or revision_request",
		fenced(`{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "a", "result": "fail"}]}}`): "no criterion that fails",
		fenced(`{"ok": true, "summary": "`+strings.Repeat("x", maxAnswer)+`", "output": {"status": "approved"}}`) + "\n ":   "longer than 256 KiB",
	} {
		answer, err := ParseAnswer(Reviewer, AnswerIn(Reviewer, reply))
		if want == "" && (err != nil || !answer.OK) || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.120q: got %v, want %q", reply, err, want)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for _, answer := range []string{planned, built, approved, verified, rejected, gaveUp} {
		f.Add("so:\n```json\n" + answer + "\n```")
	}
	f.Fuzz(func(t *testing.T, reply string) {
		for _, role := range AgentRoles {
			if a, err := ParseAnswer(role, AnswerIn(role, reply)); err == nil && a.OK == (a.Revision != nil || a.BlockedReason != "") {
				t.Errorf("the %s's answer says two things, or nothing: %+v", role, a)
			}
		}
	})
}

func TestAnApprovalJudgesEachCriterion(t *testing.T) {
	criteria := []string{"`greet` says hello", "1. is listed first", "x > 0"}
	for named, want := range map[string]string{
		``: "number 1, 2, 3;",
		`Greet  says hello.|1. is listed first|x > 0`: "",
		`1. it greets|2) the list|#3`:                 "",
		`1|1|1`:                                       "number 2, 3;",
		`1. is listed first|x < 0|4`:                  "number 1, 3;",
	} {
		var entries []string
		for _, name := range strings.FieldsFunc(named, func(r rune) bool { return r == '|' }) {
			entries = append(entries, `{"criterion": "`+name+`", "result": "pass"}`)
		}
		for role, start := range map[Role]string{Reviewer: `"approved", "criteria_review"`, Verifier: `"verified", "checklist"`} {
			_, err := ParseAnswer(role, []byte(`{"ok": true, "output": {"status": `+start+`: [`+strings.Join(entries, ",")+`]}}`), criteria...)
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("the %s names %q: got %v, want %q", role, named, err, want)
			}
		}
	}
}
