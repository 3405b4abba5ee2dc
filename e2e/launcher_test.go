package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// An install is a plugin folder with only the launcher, under an awkward name.
type install struct {
	*rig.Rig
	root, data string
}

func newInstall(t *testing.T) install {
	r := rig.New(t)
	in := install{r, filepath.Join(r.UserHome, `my "plugins" $x`), filepath.Join(r.UserHome, "plugin data")}
	in.copy(filepath.Join(reference.Root(t), "hooks/launch"), in.root+"/hooks", 0o600)
	return in
}

func (in install) copy(file, dir string, mode os.FileMode) {
	content, err := os.ReadFile(file)
	in.Must(err)
	in.Write(filepath.Join(dir, filepath.Base(file)), string(content))
	in.Must(os.Chmod(filepath.Join(dir, filepath.Base(file)), mode))
}

func (in install) launch(event string, input fields) string {
	data, err := json.Marshal(input)
	in.Must(err)
	cmd := exec.Command("/bin/sh", in.root+"/hooks/launch", event)
	// Claude Code sends the tool's name before its input, and Go would sort them.
	name, _ := json.Marshal(input["tool_name"])
	cmd.Stdin = strings.NewReader(`{"tool_name":` + string(name) + `,"cwd":"` + in.Project + `",` + string(data[1:]))
	cmd.Env = append([]string{"CLAUDE_PLUGIN_DATA=" + in.data}, in.Env...)
	output, err := cmd.CombinedOutput()
	in.Must(err)
	if len(output) > 0 {
		in.Must(json.Unmarshal(output, new(fields))) // a stray line would be taken for no opinion
	}
	return string(output)
}

func TestLauncherFindsTheBinaries(t *testing.T) {
	t.Parallel()
	for place, mode := range map[string]os.FileMode{
		"bin": 0o700, "bin/": 0o600, "bin/" + runtime.GOOS + "-" + runtime.GOARCH: 0o600, "../go/bin": 0o700,
	} {
		in := newInstall(t)
		for _, program := range []string{"agentboard", "agentboard-hook"} {
			in.copy(filepath.Join(in.Bin, program), filepath.Join(in.root, place), mode)
		}
		for range 2 {
			contains(t, place, in.launch("PreToolUse", rig.Bash("ls")), `"allow"`)
		}
		in.launch("SessionStart", fields{"source": "startup"})
		in.Must(exec.Command(in.data+"/bin/agentboard", "--version").Run()) // the link for a person's PATH
	}
}

func TestLauncherDoesNotRunAnEmptyProgram(t *testing.T) {
	t.Parallel()
	in := newInstall(t)
	for _, program := range []string{"/bin/agentboard", "/bin/agentboard-hook"} {
		in.Write(in.root+program, "")
		in.Must(os.Chmod(in.root+program, 0o700))
	}
	contains(t, "a write", in.launch("PreToolUse", rig.Bash("touch a")), `"ask"`)
}

func TestLauncherStandsInWithNoBinary(t *testing.T) {
	t.Parallel()
	in := newInstall(t)
	contains(t, "greeting", in.launch("SessionStart", fields{"source": "startup"}), "has no binary")
	equal(t, "a read", in.launch("PreToolUse", rig.Tool("Read", fields{"file_path": "a"})), "")
	contains(t, "a write", in.launch("PreToolUse", rig.Tool("Write", fields{"content": strings.Repeat("x", 1<<20)})), `"ask"`)
	contains(t, "a tool that mentions a read", in.launch("PreToolUse", rig.Tool("mcp__a__b", fields{"tool_name": "Read"})), `"ask"`)
	equal(t, "another event", in.launch("Stop", fields{"a": 1}), "")
}

func TestLauncherTriesAFailingBuildOnceASession(t *testing.T) {
	t.Parallel()
	in := newInstall(t)
	in.Write(in.root+"/go.mod", "")
	in.Write(in.UserHome+"/tools/go", "#!/bin/sh\necho try >> ~/tries; exit 1\n")
	in.Must(os.Chmod(in.UserHome+"/tools/go", 0o700))
	in.Env = append(in.Env, "PATH="+in.UserHome+"/tools:/usr/bin:/bin")
	for _, want := range []string{"try\n", "try\ntry\n"} {
		in.launch("SessionStart", fields{"source": "startup"})
		in.Until("the failure", func() bool { return strings.Contains(in.launch("PreToolUse", rig.Bash("ls")), "could not be built") })
		tries, err := os.ReadFile(in.UserHome + "/tries")
		in.Must(err)
		equal(t, "builds", string(tries), want)
	}
}
