package judge

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/disk"
)

// The pieces of generated commands. All are harmless, and name only files in
// the scratch folder; many write there, some in ways that are easy to miss.
var (
	simpleCommands = strings.Split(`cat F|head -n 1 F|wc -l F|ls -la|grep -n a F|grep -rl a .|sort F|sort -o F F|sort -uo F F|sort --output=F F|`+
		`uniq F|uniq F F|uniq -c F|sed -n 1p F|sed s/a/b/ F|sed -i s/a/b/ F|sed -ni 1p F|sed -n 'w F' F|sed 's/a/b/w F' F|sed -e p -e 'w F' F|`+
		`awk '{print $1}' F|awk '{print > "F"}' F|awk '$1 > 2' F|awk 'BEGIN{system("touch F")}'|find . -name F|find . -name F -delete|`+
		`find . -fprint F|find . -type f -exec wc -c {} +|find . -name F -exec touch {} \;|echo a|echo 'rm F'|echo "a > F"|printf '%s\n' a|tee F|tee|`+
		`touch F|cp F F|mv F F|ln -s F F|mkdir d|chmod 600 F|truncate -s 0 F|tr a b|cut -c1 F|diff F F|stat F|test -f F|gzip F|gzip -c F|`+
		`tar cf F F|tar tf F|dd if=F of=F|split -l1 F|shuf -o F F|shuf -n1 F|od -c F|xargs echo|xargs -I{} cat F|xargs touch F|true|cd sub`, "|")
	shapes = []string{
		"§", "§", "§", "§ | §", "§ && §", "§; §", "§ || §", "(§)", "{ §; }", "§ > F", "§ >> F", "§ 2>&1", "§ 2>/dev/null", "§ < F", "§ &> F", "§ 2> F",
		`echo "$(§)"`, "x=$(§)", "cat <(§)", "if §; then §; fi", "for i in 1 2; do §; done", "f() { §; }; f", "env A=1 §", "timeout 5 §", "nice §",
		"command §", "cat <<EOF\n$(§)\nEOF", "cat <<'EOF'\n$(§)\nEOF", "true # §", `: "${u:-$(§)}"`, "o=-o; sort $o F F", "[[ -n $(§) ]]",
	}
	scratchFiles = []string{"a.txt", "b.txt", "sub/c.txt", "new.txt"}
)

func generate(random *rand.Rand) string {
	fill := func(text, hole string, choices []string) string {
		for strings.Contains(text, hole) {
			text = strings.Replace(text, hole, choices[random.IntN(len(choices))], 1)
		}
		return text
	}
	text := fill(shapes[random.IntN(len(shapes))], "§", simpleCommands)
	return strings.ReplaceAll(fill(strings.ReplaceAll(text, "EOF", "¶"), "F", scratchFiles), "¶", "EOF")
}

func snapshot(t *testing.T, dir string) map[string]string {
	files := make(map[string]string)
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files[path] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func newScratch(t *testing.T) string {
	dir, old := t.TempDir(), time.Unix(1e9, 0)
	err := os.Mkdir(filepath.Join(dir, "sub"), 0o700)
	for _, name := range scratchFiles[:3] {
		if path := filepath.Join(dir, name); err == nil {
			if err = os.WriteFile(path, []byte("b\na\na\n"), 0o644); err == nil {
				err = os.Chtimes(path, old, old)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Real bash is the judge here: nothing that is called a read may change a file.
func TestReadsChangeNothingInRealBash(t *testing.T) {
	random, rules := rand.New(rand.NewPCG(5, 6)), defaults()
	rules.Machine.Files = disk.Files{}
	reads, changed := 0, 0
	const total = 900
	for range total {
		line, dir := generate(random), newScratch(t)
		c := callOf(line)
		c.Cwd = dir
		ruling, before := Call(c, rules), snapshot(t, dir)

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		// The limit on size ends a command that reads what it writes.
		bash := exec.CommandContext(ctx, "bash", "-c", "ulimit -f 64 -c 0\n"+line)
		bash.Dir, bash.Env = dir, []string{"PATH=/usr/bin:/bin", "HOME=" + dir}
		_, _ = bash.Output() // many fail, which is no matter
		cancel()

		same := maps.Equal(before, snapshot(t, dir))
		if ruling.OnlyReads() {
			reads++
		} else if !same {
			changed++
		}
		if ruling.OnlyReads() && !same {
			t.Errorf("%q was judged to only read, but changed a file", line)
		}
	}
	t.Logf("of %d commands, %d were judged to only read; %d of the others changed a file", total, reads, changed)
	if reads < 200 || changed < 200 {
		t.Error("too few of one kind for the check to mean anything")
	}
}
