package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"agentboard/internal/backlog"
	"agentboard/internal/wire"
)

// askingModes are the modes in which agents ask before they change anything, the strictest first.
var askingModes = []string{"default", "read-only", "approve"}

// open shakes hands, and starts a session in which the agent asks.
func (c *conversation) open() error {
	ctx, cancel := context.WithTimeout(c.ctx, c.Server.Startup)
	defer cancel()
	// A write to an agent that does not read ends only with its process.
	defer context.AfterFunc(ctx, c.agent.kill)()
	err := c.startSession(ctx)
	if _, explained := errors.AsType[*backlog.Failure](err); err == nil || explained {
		return err
	} else if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("the ACP agent %s has not started within %v; check that its command speaks ACP, or raise startupTimeoutMs", c.Name, c.Server.Startup)
	}
	return c.failed("as it started", err)
}

func (c *conversation) startSession(ctx context.Context) error {
	hello, err := c.agent.Initialize(ctx, acp.InitializeRequest{
		ProtocolVersion: acp.ProtocolVersionNumber, ClientInfo: &acp.Implementation{Name: "agentboard", Version: wire.Version},
		// None of these is needed, but what an agent does through them is seen by the gate.
		ClientCapabilities: acp.ClientCapabilities{Fs: acp.FileSystemCapabilities{ReadTextFile: true, WriteTextFile: true}, Terminal: true},
	})
	if err != nil {
		return err
	} else if hello.ProtocolVersion != acp.ProtocolVersionNumber {
		return fmt.Errorf("it speaks version %d of the protocol, and not %d", hello.ProtocolVersion, acp.ProtocolVersionNumber)
	}
	request := acp.NewSessionRequest{Cwd: c.job.Dir, McpServers: []acp.McpServer{}}
	session, err := c.agent.NewSession(ctx, request)
	if demandsLogin(err) && c.Server.Auth != "" {
		if _, err = c.agent.Authenticate(ctx, acp.AuthenticateRequest{MethodId: acp.AuthMethodId(c.Server.Auth)}); err == nil {
			session, err = c.agent.NewSession(ctx, request)
		}
	}
	if err != nil {
		return err
	}
	mode, err := c.setMode(ctx, session)
	if err == nil && c.job.Model != "" {
		err = c.setModel(ctx, session)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session, c.mode = session.SessionId, mode; hello.AgentInfo != nil {
		c.dialect = hello.AgentInfo.Name
	}
	return err
}

// setMode has the agent ask. Some start in a mode in which they do not.
func (c *conversation) setMode(ctx context.Context, s acp.NewSessionResponse) (mode string, err error) {
	option, offered := optionFor(s.ConfigOptions, acp.SessionConfigOptionCategoryMode)
	if s.Modes != nil && option == nil {
		for _, m := range s.Modes.AvailableModes {
			offered = append(offered, string(m.Id))
		}
	}
	wanted := askingModes
	if c.Server.Mode != "" {
		wanted = []string{c.Server.Mode}
	} else if len(offered) == 0 {
		return "", nil
	}
	i := slices.IndexFunc(wanted, func(mode string) bool { return slices.Contains(offered, mode) })
	if i < 0 {
		return "", backlog.Fail(backlog.Configuration, "the ACP agent %s has the modes [%.300s]; set its server's mode to the one in which it asks before it acts",
			c.Name, strings.Join(offered, ", "))
	}
	if mode = wanted[i]; option != nil {
		err = c.setOption(ctx, s, option, mode)
	} else if string(s.Modes.CurrentModeId) != mode {
		_, err = c.agent.SetSessionMode(ctx, acp.SetSessionModeRequest{SessionId: s.SessionId, ModeId: acp.SessionModeId(mode)})
	}
	return mode, err
}

func (c *conversation) setModel(ctx context.Context, s acp.NewSessionResponse) error {
	switch option, offered := optionFor(s.ConfigOptions, acp.SessionConfigOptionCategoryModel); {
	case option == nil:
		return backlog.Fail(backlog.Configuration, "the ACP agent %s offers no choice of model; move the profile's model to its server's args", c.Name)
	case !slices.Contains(offered, c.job.Model):
		return backlog.Fail(backlog.Configuration, "the ACP agent %s has no model %q; it has %.300s", c.Name, c.job.Model, strings.Join(offered, ", "))
	default:
		return c.setOption(ctx, s, option, c.job.Model)
	}
}

func (c *conversation) setOption(ctx context.Context, s acp.NewSessionResponse, option *acp.SessionConfigOptionSelect, value string) (err error) {
	if string(option.CurrentValue) != value {
		_, err = c.agent.SetSessionConfigOption(ctx, acp.SetSessionConfigOptionRequest{
			ValueId: &acp.SetSessionConfigOptionValueId{SessionId: s.SessionId, ConfigId: option.Id, Value: acp.SessionConfigValueId(value)},
		})
	}
	return err
}

// optionFor returns the option of a category, if there is one, and its values.
func optionFor(options []acp.SessionConfigOption, category acp.SessionConfigOptionCategory) (_ *acp.SessionConfigOptionSelect, values []string) {
	i := slices.IndexFunc(options, func(o acp.SessionConfigOption) bool {
		return o.Select != nil && o.Select.Category != nil && *o.Select.Category == category
	})
	if i < 0 {
		return nil, nil
	}
	var all []acp.SessionConfigSelectOption
	if choices := options[i].Select.Options; choices.Ungrouped != nil {
		all = *choices.Ungrouped
	} else if choices.Grouped != nil {
		for _, group := range *choices.Grouped {
			all = append(all, group.Options...)
		}
	}
	for _, each := range all {
		values = append(values, string(each.Value))
	}
	return options[i].Select, values
}

// keepMode ends a job whose agent no longer asks. It needs c.mu.
func (c *conversation) keepMode(now string) {
	if c.mode != "" && now != c.mode && now != "plan" {
		c.end(backlog.Fail(backlog.Configuration, "the ACP agent %s has left the mode %s, in which it asks, for %.64q; check its own settings", c.Name, c.mode, now))
	}
}

// CreateElicitation ends the job: nobody is there to answer, and no other agent would know more.
func (c *conversation) CreateElicitation(context.Context, acp.CreateElicitationRequest) (acp.CreateElicitationResponse, error) {
	c.end(backlog.Fail(backlog.Configuration, "the ACP agent %s asks for a person's input; run it once by hand, or say more in the task", c.Name))
	return acp.CreateElicitationResponse{}, acp.NewRequestCancelled(nil)
}

func (*conversation) CompleteElicitation(context.Context, acp.CompleteElicitationNotification) error {
	return nil
}
