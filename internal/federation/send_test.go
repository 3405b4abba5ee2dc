package federation

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"agentboard/internal/home"
)

func TestName(t *testing.T) {
	for label, want := range map[string]string{
		"lab_1.eu-west": "lab_1.eu-west", " Genómica 研究 ": "Genómica-研究", "../../etc": "etc", "/a\\b\x00": "a-b", "---": "unit", "": "unit",
	} {
		if got := Name(label); got != want || checkName(got) != nil {
			t.Errorf("Name(%q) = %q, want %q", label, got, want)
		}
	}
}

// Every pair of a copy and a log that share a start, in each kind of destination.
func TestACopyIsOnlyEverExtended(t *testing.T) {
	signer := newSigner(t)
	kept := history{}.grown(t, 3, "lab", nil)
	for kind, open := range map[string]func(testCollector) Destination{
		"folder":    func(c testCollector) Destination { return c.Folder.Copy("lab") },
		"token":     func(c testCollector) Destination { return c.enrolled("lab", signer) },
		"anonymous": func(c testCollector) Destination { return &Remote{URL: c.url, Name: "lab", Bookmarks: t.TempDir()} },
	} {
		for shared := range len(kept) + 1 {
			for more := range 5 {
				c := newCollector(t, anonymous)
				to, log := open(c), kept[:shared].grown(t, more, "other", nil)
				must(t, send(t, kept.source, to))
				err := send(t, log.source, to)
				if shared == len(kept) {
					must(t, err)
					wantCopy(t, c.Folder, "lab", log)
					continue
				}
				wantError(t, err, "the copy was kept")
				wantCopy(t, c.Folder, "lab", kept)
				members, _ := c.Folder.Members(t.Context())
				if reported := members[0].Fork != nil; kind != "anonymous" && reported != (more > 0) {
					t.Errorf("%s, %d shared and %d more: fork reported is %t", kind, shared, more, reported)
				}
			}
		}
	}
}

func TestEntriesThatComeAgainArePassedOver(t *testing.T) {
	log := history{}.grown(t, 6, "lab", nil)
	for from := range 5 {
		for to := from + 1; to <= len(log); to++ {
			for _, after := range []int64{int64(from), anywhere} {
				f := Folder(t.TempDir())
				must(t, send(t, log[:4].source, f.Copy("lab")))
				_, err := f.Copy("lab").Append(t.Context(), after, log[from:to].text())
				must(t, err)
				wantCopy(t, f, "lab", log[:max(to, 4)])
			}
		}
	}
}

func TestATornWriteIsRepaired(t *testing.T) {
	log := history{}.grown(t, 4, "lab", nil)
	whole, acknowledged, line := log.text(), len(log[:2].text()), len(log[2])
	for _, cut := range []int{1, line / 2, line - 1, line, line + 1, line + 2, len(whole) - acknowledged} {
		for _, after := range []string{"", "\x00\x00\x00\n" + string(log[3]) + "\n", "lost mark"} {
			f := Folder(t.TempDir())
			must(t, send(t, log[:2].source, f.Copy("lab")))
			if after == "lost mark" {
				after = ""
				must(t, os.Truncate(f.aside("lab", markSuffix), 0))
			}
			must(t, os.WriteFile(f.Path("lab"), append(bytes.Clone(whole[:acknowledged+cut]), after...), 0o600))
			must(t, f.Repair(t.Context()))
			if left, _ := os.ReadFile(f.Path("lab")); len(left) < acknowledged || left[len(left)-1] != '\n' {
				t.Fatalf("cut at %d: the repair left %q", cut, left)
			}
			must(t, send(t, log.source, f.Copy("lab")))
			wantCopy(t, f, "lab", log)
		}
	}
}

func TestWhatIsNoCopyIsLeftAlone(t *testing.T) {
	f, log := Folder(t.TempDir()), history{}.grown(t, 3, "lab", nil)
	damaged := history{log[0], log[2]}
	must(t, os.WriteFile(f.Path("lab"), damaged.text(), 0o600))
	wantError(t, send(t, log.source, f.Copy("lab")), "is broken at entry 2")
	wantCopy(t, f, "lab", damaged)

	outside := t.TempDir() + "/outside"
	must(t, os.Symlink(outside, f.Path("link")))
	wantError(t, send(t, log.source, f.Copy("link")), "is a link")
	if _, err := os.Stat(outside); err == nil {
		t.Error("a file was made outside the folder")
	}
}

func TestABrokenLogIsCopiedUpToTheBreak(t *testing.T) {
	f, log := Folder(t.TempDir()), history{}.grown(t, 4, "lab", nil)
	log[2] = bytes.Replace(log[2], []byte("echo"), []byte("true"), 1)
	wantError(t, send(t, log.source, f.Copy("lab")), "broken at entry 3")
	wantCopy(t, f, "lab", log[:2])
}

func TestALogAsWindowsSavesIt(t *testing.T) {
	f, log, path := Folder(t.TempDir()), history{}.grown(t, 3, "lab", nil), t.TempDir()+"/saved.log"
	must(t, os.WriteFile(path, append([]byte("\uFEFF"), bytes.Join(log, []byte("\r\n\r\n"))...), 0o600))
	must(t, errors.Join(send(t, File(path), f.Copy("lab")), send(t, File(path), f.Copy("lab"))))
	wantCopy(t, f, "lab", log)
}

func TestALogThatRetentionHasShortened(t *testing.T) {
	signer := newSigner(t)
	c, log := newCollector(t), history{}.grown(t, 13, "lab", &signer)
	fresh, behind := c.enrolled("fresh", signer), c.enrolled("behind", signer)
	must(t, errors.Join(send(t, log[9:11].file(t), fresh), send(t, log[9:].file(t), fresh), send(t, log.source, fresh)))
	wantCopy(t, c.Folder, "fresh", log[9:])

	must(t, send(t, log[:3].source, behind))
	wantError(t, send(t, log[9:].file(t), behind), "no longer has entries 4 to 9")
	must(t, errors.Join(send(t, log[:9].source, behind), send(t, log[9:].file(t), behind)))
	wantCopy(t, c.Folder, "behind", log)
}

func TestALongLogGoesInBatches(t *testing.T) {
	signer := newSigner(t)
	c := newCollector(t, func(c *Collector) { c.MaxRequest = batchBytes })
	log := history{}.grown(t, 30, strings.Repeat("long", readAhead/80), nil)
	must(t, send(t, Own(home.Dir(t.TempDir()), log.source), c.enrolled("lab", signer)))
	wantCopy(t, c.Folder, "lab", log)
}

func TestAnyServerGetsEachLineOnce(t *testing.T) {
	statuses, bodies := make(chan int, 1), make(chan []byte, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- body
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(<-statuses)
	}))
	defer server.Close()
	log, to := history{}.grown(t, 4, "lab", nil), &Remote{URL: server.URL, Name: "lab", Bookmarks: t.TempDir()}
	for _, step := range []struct{ status, from, to int }{{204, 0, 2}, {503, 2, 3}, {302, 2, 3}, {200, 2, 4}} {
		statuses <- step.status
		err := send(t, log[:step.to].source, to)
		if got := <-bodies; (err == nil) != (step.status < 300) || !bytes.Equal(got, log[step.from:step.to].text()) {
			t.Fatalf("%+v: got %v after sending %s", step, err, got)
		}
	}
	statuses <- http.StatusOK
	if must(t, send(t, log.source, to)); len(bodies) > 0 {
		t.Error("there was a request with nothing new")
	}
}

func TestACopyThatWasLostIsSentAgain(t *testing.T) {
	signer := newSigner(t)
	c, log := newCollector(t, anonymous), history{}.grown(t, 6, "lab", &signer)
	to := &Remote{URL: c.url, Name: "lab", Bookmarks: t.TempDir()}
	must(t, errors.Join(send(t, log[:4].source, to), os.Remove(c.Folder.Path("lab"))))
	must(t, send(t, log.source, to))
	wantCopy(t, c.Folder, "lab", log)
}

func TestTwoSendersAtOnce(t *testing.T) {
	f, log := Folder(t.TempDir()), history{}.grown(t, 5, "lab", nil)
	overtaken := func(after int64) iter.Seq2[[]byte, error] {
		must(t, send(t, log[:3].source, f.Copy("lab")))
		return log.source(after)
	}
	must(t, send(t, overtaken, f.Copy("lab")))
	failures := make(chan error)
	for range 4 {
		go func() { failures <- send(t, log.source, f.Copy("race")) }()
	}
	must(t, errors.Join(<-failures, <-failures, <-failures, <-failures))
	for _, name := range []string{"lab", "race"} {
		wantCopy(t, f, name, log)
	}
}

func BenchmarkForward(b *testing.B) {
	const entries = 100_000
	signer := newSigner(b)
	log := history{}.grown(b, entries, strings.Repeat("x", 300), nil)
	source := log.file(b)
	b.SetBytes(int64(len(log.text())))
	for b.Loop() {
		must(b, send(b, source, newCollector(b).enrolled("lab", signer)))
	}
	b.ReportMetric(float64(entries*b.N)/b.Elapsed().Seconds(), "entries/s")
}
