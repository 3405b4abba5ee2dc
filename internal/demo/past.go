package demo

import (
	"math/rand/v2"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
)

const (
	pastDays  = 60
	madeUp    = "Simulated for the demo"
	ownModel  = "in-house-32b"
	dayLength = 24 * time.Hour
)

// A deployment is a made-up team. Over its past it comes to ask less, and to
// give more tasks to its own model.
type deployment struct {
	name     string
	units    []string
	tasks    int     // on a weekday
	local    float64 // the share of them that its own model has by the end
	payloads int     // for how many of the last days it has kept whole calls
}

var deployments = []deployment{
	{"demo-platform", []string{"Engineering", "Engineering", "Quality", "Operations"}, 12, 0.4, pastDays},
	{"demo-product", []string{"Engineering", "Documentation", "Quality"}, 8, 0.2, 14},
	{"demo-research", []string{"Research", "Research", "Documentation"}, 6, 0.8, 24},
}

var pastModels = []struct {
	name       string
	perMillion float64 // euros, mostly for tokens read from the cache
}{{opus, 1.6}, {sonnet, 0.8}, {sonnet, 0.8}, {haiku, 0.3}}

// A chronicle is a chain that is being made up.
type chronicle struct {
	*rand.Rand
	text strings.Builder
	seq  int64
	head string
}

func (c *chronicle) add(e audit.Entry) {
	c.seq++
	var line []byte
	line, c.head = e.Seal(c.seq, c.head)
	c.text.Write(line)
	c.text.WriteByte('\n')
}

// past returns the deployment's log up to now.
func (d deployment) past(now time.Time) string {
	c := chronicle{Rand: rand.New(rand.NewPCG(uint64(d.tasks), 1)), head: audit.Genesis}
	for ago := pastDays - 1; ago >= 0; ago-- {
		day := now.Add(-time.Duration(ago) * dayLength).UTC()
		tasks := d.tasks*3/4 + c.IntN(d.tasks/2+1)
		if weekday := day.Weekday(); weekday == time.Saturday || weekday == time.Sunday {
			tasks /= 3
		}
		for range tasks {
			e := audit.Entry{Time: day, Deployment: d.name, Unit: d.units[c.IntN(len(d.units))], Summary: madeUp}
			c.task(d, e, ago)
		}
	}
	return c.text.String()
}

func (c *chronicle) task(d deployment, e audit.Entry, ago int) {
	progress := 1 - float64(ago)/pastDays
	model, class := pastModels[c.IntN(len(pastModels))], cost.Foundational
	if c.Float64() < d.local*progress {
		model.name, model.perMillion, class = ownModel, 0.1, cost.Local
	}
	e.Model = model.name
	for range 2 + c.IntN(5) {
		c.call(e, 0.36-0.24*progress, ago < d.payloads)
	}
	e.Event, e.Decision, e.Source, e.Class = audit.Usage, call.Pass, "gate", class
	e.Tasks, e.Tokens = 1, 400_000+c.Int64N(1_200_000)
	e.SpentEUR = float64(e.Tokens) * model.perMillion / 1e6
	c.add(e)
}

func (c *chronicle) call(e audit.Entry, asks float64, withPayload bool) {
	e.Event, e.Tool, e.Source, e.Decision = audit.Call, "Bash", "policy", c.verdict(0.04)
	if c.Float64() < asks {
		e.Decision = call.Ask
		c.add(e)
		e.Event, e.Source, e.Decision = audit.Decision, "operator", c.verdict(0.15)
		e.WaitedMillis = 3000 + int64(c.ExpFloat64()*50_000)
		if withPayload {
			e.Payload = new(canon.Object).Set("description", madeUp)
			e.PayloadHash = canon.Hash(e.Tool, e.Payload)
		}
	}
	c.add(e)
}

func (c *chronicle) verdict(denies float64) call.Verdict {
	if c.Float64() < denies {
		return call.Deny
	}
	return call.Allow
}
