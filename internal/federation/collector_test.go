package federation

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"agentboard/internal/reference"
)

func TestADeploymentWritesOnlyItsOwnChain(t *testing.T) {
	own, other := newSigner(t), newSigner(t)
	c, log := newCollector(t, anonymous), history{}.grown(t, 6, "lab", &own)
	lab, shop := c.enrolled("lab", own), c.enrolled("shop", other)
	for want, wrong := range map[string]*Remote{
		"not that of lab":     {Name: "lab", Token: shop.Token, Signer: own},
		"not that of unknown": {Name: "unknown", Token: lab.Token, Signer: own},
		"pinned to lab":       {Name: "lab", Token: lab.Token, Signer: other},
		"needs its token":     {Name: "lab", Bookmarks: t.TempDir()},
		"cannot be a":         {Name: "../lab", Token: lab.Token, Signer: own},
		"up to 200 bytes":     {Name: strings.Repeat("a", 300), Bookmarks: t.TempDir()},
	} {
		wrong.URL = c.url
		wantError(t, send(t, log.source, wrong), want)
	}
	c.post("", log, http.StatusUnauthorized)
	if names, _ := c.Folder.Names(); len(names) > 0 {
		t.Fatalf("copies were made: %q", names)
	}

	wantError(t, send(t, log.source, shop), "wrong key")
	wantCopy(t, c.Folder, "shop", log[:4])
	must(t, send(t, log[:5].source, lab))
	must(t, c.Folder.Revoke("lab"))
	wantError(t, send(t, log.source, lab), "not that of lab")
	c.post("", log, http.StatusUnauthorized)
	_, err := c.Folder.Enroll("lab", other.Key)
	wantError(t, err, "pinned to another key")
	must(t, send(t, log.source, c.enrolled("lab", own)))
	wantCopy(t, c.Folder, "lab", log)
}

func TestLimits(t *testing.T) {
	signer, log := newSigner(t), history{}.grown(t, 4, "lab", nil)
	c := newCollector(t, func(c *Collector) { c.MaxRequest, c.MaxChain = int64(len(log[2:].text())), int64(len(log[:3].text())) })
	lab := c.enrolled("lab", signer)
	wantError(t, send(t, log.source, lab), "--max-request")
	must(t, send(t, log[:2].source, lab))
	wantError(t, send(t, log.source, lab), "--max-chain")
	wantCopy(t, c.Folder, "lab", log[:3])
}

func TestSendersWithNoNameOffsetOrToken(t *testing.T) {
	log := history{}.grown(t, 3, "Genómica lab", nil).grown(t, 3, "", nil)
	newCollector(t).post("", log, http.StatusUnauthorized)

	c := newCollector(t, anonymous)
	c.post("", log[:2], http.StatusBadRequest, "Origin", "http://localhost")
	c.post("", log[:2], http.StatusBadRequest, "Content-Type", "text/plain")
	c.post("?name=..%2Fup", log[:2], http.StatusBadRequest)
	c.post("", history{[]byte("no entry")}, http.StatusUnprocessableEntity)
	c.post("/any/path", log[:2], http.StatusOK)
	c.post("", log[4:], http.StatusConflict)
	c.post("", log[:4], http.StatusOK)
	c.post("", log[4:], http.StatusOK) // these have no label
	c.post("", log[4:], http.StatusOK)
	c.post("", log[:1].grown(t, 1, "another", nil), http.StatusConflict)
	c.post("?name=named", log, http.StatusOK)
	wantCopy(t, c.Folder, "Genómica-lab", log)
	wantCopy(t, c.Folder, "named", log)
	if members, _ := c.Folder.Members(t.Context()); len(members) != 2 || members[0].Fork == nil || members[1].Fork != nil {
		t.Errorf("got %+v, want two chains and a fork of the first", members)
	}
}

func TestQAgentBoardsChains(t *testing.T) {
	for file, restarts := range map[string]int{"audit-chain.log": 0, "audit-chain-restarted.log": 1} {
		log := history(entriesOf(reference.Read(t, "fixtures/agent-board/"+file)))
		c := newCollector(t, anonymous)
		for i := range log {
			c.post("", log[i:i+1], http.StatusOK)
			c.post("", log[:i+1], http.StatusOK)
			must(t, send(t, log[:i+1].source, c.Folder.Copy("zz")))
		}
		must(t, os.Remove(c.Folder.aside("zz", markSuffix)))
		must(t, send(t, log.source, c.Folder.Copy("zz")))
		members, _ := c.Folder.Members(t.Context())
		for _, m := range members {
			if wantCopy(t, c.Folder, m.Name, log); len(members) != 2 || m.Restarts != restarts || m.Broken != "" || m.Fork != nil {
				t.Errorf("%s: got %+v", file, members)
			}
		}
	}
}

func TestOurOwnLogCannotRestart(t *testing.T) {
	c, log := newCollector(t, anonymous), history{}.grown(t, 1, strings.Repeat("x", restartLength), nil)
	c.post("?name=lab", log, http.StatusOK)
	c.post("?name=lab", history{}.grown(t, 1, "lab", nil), http.StatusConflict)
	wantCopy(t, c.Folder, "lab", log)
}
