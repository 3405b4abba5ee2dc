package cli

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func deployed(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../deploy", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestDeployedCommandsExist(t *testing.T) {
	commands := [][]string{strings.Fields(regexp.MustCompile(`ExecStart=\S+/agentboard (.*)`).FindStringSubmatch(deployed(t, "agentboard.service"))[1])}
	for _, match := range regexp.MustCompile(`CMD \[(?:"agentboard", )?(.*)`).FindAllStringSubmatch(deployed(t, "Containerfile"), -1) {
		var args []string
		if err := json.Unmarshal([]byte("["+match[1]), &args); err != nil {
			t.Fatal(err)
		}
		commands = append(commands, args)
	}
	if len(commands) != 3 {
		t.Errorf("got %q, want the unit's, the image's and its health check", commands)
	}
	for _, args := range commands {
		if cmd, flags, err := new(app).root().Find(args); err != nil || cmd.ParseFlags(flags) != nil || cmd.ValidateArgs(cmd.Flags().Args()) != nil {
			t.Errorf("agentboard cannot run %q", args)
		}
	}
}

func TestServeTakesTheDeployedEnvironment(t *testing.T) {
	var compose struct {
		Services map[string]struct{ Environment map[string]string }
	}
	filled := regexp.MustCompile(`\$\{[^}]*\}`).ReplaceAllString(deployed(t, "compose.yaml"), "abcdefghijklmnopqrstuvwxyz")
	config, _ := filepath.Abs("../../deploy/config")
	if err := yaml.Unmarshal([]byte(strings.ReplaceAll(filled, "/etc/agentboard", config)), &compose); err != nil {
		t.Fatal(err)
	}
	env := map[string]string{}
	for _, match := range regexp.MustCompile(`(AGENT_BOARD_\w+)=(\S+)`).FindAllStringSubmatch(deployed(t, "Containerfile")+deployed(t, "agentboard.service"), -1) {
		env[match[1]] = match[2]
	}
	maps.Copy(env, compose.Services["board-1"].Environment)
	env["AGENT_BOARD_HOME"] = t.TempDir()
	unread := maps.Clone(env)
	a := &app{err: io.Discard, getenv: func(name string) string { delete(unread, name); return env[name] }}

	options, err := a.serveOptions()
	if err == nil {
		options.Serving, err = a.servingFlags(a.status())()
	}
	if err != nil || options.CheckServing() != nil || !options.IsTeam() || options.Database == "" {
		t.Errorf("it is no team server on PostgreSQL: %v, %v", err, options.CheckServing())
	}
	if delete(unread, "PGPASSWORD"); len(unread) > 0 { // which the driver reads
		t.Errorf("serve does not read %v", unread)
	}
	if problems := a.readOnlyBook(options.Rules).User().Problems; len(problems) > 0 {
		t.Errorf("the example's files: %v", problems)
	}
	if port := env["AGENT_BOARD_LISTEN"]; !strings.Contains(deployed(t, "Caddyfile"), "board-1"+port+" board-2"+port+" ") {
		t.Errorf("the proxy does not send to both replicas at %s", port)
	}
}
