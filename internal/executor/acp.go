package executor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"agentboard/internal/backlog"
	"agentboard/internal/home"
	"agentboard/internal/mask"
)

const (
	// cancelGrace is how long an agent has to end its own commands, some of which leave its process group.
	cancelGrace = 2 * time.Second
	// maxResumes bounds how often an agent that ends its turn at a refusal is told to go on.
	maxResumes = 10
	maxReply   = 1 << 20
	errorWidth = 600
)

// ACP is the backend of any agent that speaks the Agent Client Protocol, version 1.
//
// The agent decides when to ask. What it asks, and what it does through our files and
// terminals, goes to the gate. Of the rest, the transcript has what the agent reports.
type ACP struct {
	Home   home.Dir // of the broker that has the run
	Name   string   // of the server
	Server Server
	Root   string // that a relative command starts from
}

// A conversation is one job with an ACP agent. It is also the agent's client.
type conversation struct {
	ACP
	job   Job
	ctx   context.Context // of the job
	end   context.CancelCauseFunc
	agent *agentProcess
	gate  *gateLink

	session acp.SessionId  // as the agent calls it
	dialect string         // the agent's name for itself
	work    sync.WaitGroup // its requests and terminals

	mu        sync.Mutex
	closed    bool
	mode      string // in which it asks, once it is in it
	reply     tail   // what it has said since its last call
	midLine   string // the label of the transcript's unfinished line
	calls     map[acp.ToolCallId]*toolCall
	written   map[string]bool // through us
	refusals  []string        // that it has not been told the reasons of
	terminals map[string]*terminal
	outcome   Outcome
}

// Run implements [Backend].
func (b ACP) Run(ctx context.Context, job Job) (Outcome, error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	job.Env = append(slices.DeleteFunc(slices.Clone(job.Env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(ofAnotherSession, name)
	}), home.Variable+"="+string(b.Home), backlog.RunVariable+"="+job.Session)
	c := &conversation{
		ACP: b, job: job, ctx: ctx, end: end, reply: tail{limit: maxReply},
		calls: map[acp.ToolCallId]*toolCall{}, written: map[string]bool{}, terminals: map[string]*terminal{},
	}
	if err := c.launch(); err != nil {
		return Outcome{}, err
	}
	err := c.gate.attach(ctx)
	if err == nil {
		err = c.open()
	}
	if err == nil {
		err = c.converse()
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	end(nil)
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.gate.close(err != nil) // before its process ends, which would count as a crash
	c.agent.stop()
	c.work.Wait()
	if complaint := strings.TrimSpace(c.agent.stderr.String()); err != nil && complaint != "" {
		c.say("stderr", complaint)
	}
	c.write("", "") // nothing else runs by now
	return c.outcome, err
}

// converse gives the agent its brief, and asks once for the repair of an answer that does not fit.
func (c *conversation) converse() error {
	format := "End your last message with your answer: one JSON object that fits this schema, in a ```json fence, with nothing after it."
	prompt := fmt.Sprintf("Your instructions:\n\n%s\n\n%s\n## Your answer\n\n%s\n\n%s\n", c.job.Instructions, c.job.Brief, format, fenced("", string(c.job.Schema)))
	for repairing := false; ; repairing = true {
		if err := c.turn(prompt); err != nil {
			return err
		}
		c.mu.Lock()
		answer := backlog.AnswerIn(c.job.Role, c.reply.String())
		c.outcome.Answer = answer
		c.mu.Unlock()
		flaw := c.job.Check(answer)
		if flaw == nil {
			return nil
		} else if repairing {
			return backlog.Fail(backlog.Malformed, "%v, even after a request to repair it", flaw)
		}
		prompt = fmt.Sprintf("Your answer cannot be used: %v.\n%s%s", flaw, c.explainRefusals(), format)
	}
}

// turn sends a prompt, and returns when the agent has no more to do about it.
func (c *conversation) turn(prompt string) error {
	for resumes := 0; ; resumes++ {
		stop, err := c.prompt(prompt)
		if err != nil {
			return err
		} else if stop == acp.StopReasonRefusal {
			return backlog.Fail(backlog.Functional, "the model of %s has refused the task", c.Name)
		} else if stop != acp.StopReasonCancelled {
			return nil
		}
		// Codex ends its turn at each refusal, where others go on.
		switch prompt = c.explainRefusals(); {
		case prompt == "":
			return fmt.Errorf("the ACP agent %s has cancelled its own turn", c.Name)
		case resumes == maxResumes:
			return backlog.Fail(backlog.Functional, "the agent keeps making calls that are refused")
		}
		prompt += "Go on without that, or give up in your answer."
	}
}

func (c *conversation) prompt(text string) (acp.StopReason, error) {
	if c.ctx.Err() != nil {
		return "", context.Cause(c.ctx)
	}
	c.say("prompt", text)
	c.mu.Lock()
	c.reply.Reset()
	c.mu.Unlock()
	// The answer to a cancelled prompt is waited for, until the agent's grace is over.
	lasting := context.WithoutCancel(c.ctx)
	defer context.AfterFunc(c.ctx, func() { _ = c.agent.Cancel(lasting, acp.CancelNotification{SessionId: c.session}) })()
	response, err := c.agent.Prompt(lasting, acp.PromptRequest{SessionId: c.session, Prompt: []acp.ContentBlock{acp.TextBlock(text)}})
	if err != nil {
		return "", c.failed("in its turn", err)
	}
	c.count(response)
	return response.StopReason, context.Cause(c.ctx)
}

// count reports a turn's tokens. Only some agents include those of the cache in their input.
func (c *conversation) count(response acp.PromptResponse) {
	u := response.Usage
	if u == nil {
		return
	}
	read, written := *cmp.Or(u.CachedReadTokens, new(int64)), *cmp.Or(u.CachedWriteTokens, new(int64))
	meta, _ := json.Marshal(response.Meta) // it was just decoded
	c.gate.tell("Usage", fields{
		"model": cmp.Or(gjson.GetBytes(meta, "quota.model_usage.0.model").Str, c.job.Model),
		"input": u.TotalTokens - u.OutputTokens - read - written, "output": u.OutputTokens, "cache_read": read, "cache_write": written,
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outcome.Tokens += max(u.TotalTokens, 0)
}

// explainRefusals returns the reasons of the latest refusals, which the protocol has no field for.
func (c *conversation) explainRefusals() (text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, why := range c.refusals {
		text += "agentboard has refused a call: " + why + "\n"
	}
	c.refusals = nil
	return text
}

// failed says what an error of the protocol means for the job.
func (c *conversation) failed(when string, err error) error {
	if demandsLogin(err) {
		return backlog.Fail(backlog.Configuration, "the ACP agent %s is not logged in (%s); log in with its own command, "+
			"or give its server a key under env, or an authMethod", c.Name, messageOf(err))
	}
	if how, ended := c.agent.ending(); ended {
		return fmt.Errorf("the ACP agent %s has ended %s: %s", c.Name, when, how)
	}
	return fmt.Errorf("the ACP agent %s has failed %s: %s", c.Name, when, messageOf(err))
}

func demandsLogin(err error) bool {
	refusal, ok := errors.AsType[*acp.RequestError](err)
	return ok && refusal.Code == acp.NewAuthRequired(nil).Code
}

func messageOf(err error) string {
	text := err.Error()
	if refusal, ok := errors.AsType[*acp.RequestError](err); ok {
		text = refusal.Message + " " + string(refusal.Data)
	}
	return mask.Clip(strings.Join(strings.Fields(text), " "), errorWidth)
}
