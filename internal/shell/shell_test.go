package shell_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"agentboard/internal/call"
	"agentboard/internal/shell"
	"agentboard/internal/shell/shelltest"
)

// constructs holds one example a line, in the form of docs/programs.md. A ⏎
// stands for a newline. The commands are only ever classified.
var constructs = map[string]string{
	"lists": `
		# only a comment => read
		ls; pwd && echo a || echo b & => read
		git log --oneline -5 2>/dev/null || true => read
		ls |& grep x | head -3 => read
		! grep -q x notes.txt => read
		(cd src; ls) && { ls; rm x; } => delete destructive delete:x
		if [ -f a ]; then cat a; elif true; then touch b; else rm c; fi => write delete destructive
		case $x in a|b) ls;; *) rm c;; esac => delete destructive
		while true; do sleep 1; done => read
		until touch a; do :; done => write
		time (ls; touch a) => write
		exit; rm x => delete destructive
		coproc rm x => unknown delete destructive
		select x in a; do :; done => unknown
		rm x⏎if => unknown delete destructive
		ls # not a command \⏎rm x => delete destructive`,
	"names": `
		/bin/ls => read
		./ls => unknown
		/tmp/bin/ls => unknown
		/bin/../tmp/ls => unknown
		\rm x => delete destructive
		'r'"m" x => delete destructive
		r\⏎m x => delete destructive
		$'\x72m' x => delete destructive
		{rm,x} => delete destructive
		$(echo rm) x => delete destructive
		$program x => unknown
		.harmless => unknown
		"" => unknown`,
	"prose": `
		echo 'rm x' "; rm y" \; rm z => read
		echo '$(rm x)' "\$(rm y)" => read
		git commit -m "rm -rf /" => write routine
		git commit -m "$(cat <<'EOF'⏎Don't $(rm x) (1)⏎⏎More⏎EOF⏎)" => write routine
		cat <<'EOF'⏎$(rm x)⏎EOF => read
		cat <<E\OF⏎$(rm x)⏎EOF => read`,
	"substitutions": `
		echo $(rm x) => delete destructive
		echo "a ‹rm x› b" => delete destructive
		echo ${a:-$(rm x)} => delete destructive
		echo "${a/b/$(rm x)}" => delete destructive
		echo ${a[$(rm x)]} => unknown delete destructive
		echo $(( $(rm x) )) => unknown delete destructive
		a=$(rm x) => delete destructive
		a=(1 $(rm x)) => delete destructive
		export a=$(rm x) => delete destructive
		cat <<EOF⏎$(rm x)⏎EOF => delete destructive
		cat <<< $(rm x) => delete destructive
		ls > "out$(rm x)" => write delete destructive
		[[ -n $(rm x) ]] => delete destructive
		case $(rm x) in a) ;; esac => delete destructive
		case a in $(rm x)) ;; esac => delete destructive
		for a in $(rm x); do :; done => delete destructive
		cat <(rm x) => delete destructive
		ls > >(tee out) => write write:out
		echo "${a:-'$(rm x)'}" => unknown
		echo ‹echo \‹rm x\›› => unknown delete destructive
		cat <<EOF⏎E\⏎OF⏎rm x⏎EOF => unknown`,
	"redirections": `
		ls 2>&1 >/dev/null 2>&- &>/dev/null >&2 >/dev/stderr => read
		ls > out => write write:out
		ls >> notes.txt => write
		ls > notes.txt => write
		ls &> out => write write:out
		ls >& out => write write:out
		ls 2> out => write write:out
		ls >| out => write write:out
		cat <> out => write write:out
		{ ls; } > out => write write:out
		cat > new.go <<EOF⏎package $name⏎EOF => write write:new.go
		git commit -m x > out => write routine write:out
		> new => write write:new
		> notes.txt => write destructive
		: > notes.txt => write destructive
		cat /dev/null > /tmp/old.log => write destructive
		echo x > ~/.bashrc => write destructive
		echo x >> ~/.bashrc => write
		echo x > /dev/sda => write destructive
		echo x > link/passwd => write destructive write:/etc/passwd
		cat < /dev/tcp/example.com/80 => network exec
		cat < "$(cat name)" => unknown
		echo x 1< notes.txt > /dev/stdout => unknown
		echo x 3< notes.txt >&3 > /dev/stdout => unknown
		echo x < notes.txt > /dev/stdin => write
		exec 3>&1; ls >&3 => read
		ls {PATH}>/dev/null => unknown`,
	"input": `
		bash <<EOF⏎cd src⏎rm a.go⏎EOF => delete destructive delete:src/a.go
		bash <<< 'ls' => read
		cat <<'EOF' | sh⏎touch a⏎EOF => write
		bash <<'EOF'⏎read a⏎ls⏎EOF => unknown
		bash <<'EOF'⏎head -c 1⏎#rm x⏎EOF => unknown
		echo 'rm x' | sh <<< ls => unknown
		echo '#rm x' | { head -c 1; sh; } => unknown
		find . | { head -c 6; read f; find . "$f"; } => unknown
		while read -r f; do sed -n 1p "$f"; done < <(find src) => read
		find . $(echo x < gone)-delete => unknown
		sh -c 'echo a &>/dev/null rm x' => unknown
		sh -c '[[ a > b ]]' => unknown
		bash -c '[[ a > b ]]' => read
		echo 'ls\nrm x' | sh => unknown`,
	"variables": `
		x=1; y="$x 2"; echo $y => read
		LC_ALL=C NO_COLOR=1 sort notes.txt => read
		export FOO=1; ls | sort => read
		PATH=/tmp ls => unknown
		PATH=/tmp; ls => unknown
		export LD_PRELOAD=x.so => unknown
		GIT_PAGER=x git log => unknown
		for PATH in /tmp; do ls; done => unknown
		printf -v PATH /tmp => unknown
		: ${PATH:=x} => unknown
		((PATH=1)) => unknown
		UNZIP=-d unzip -l a.zip => unknown
		f=.env; cat "$f" => read read:.env
		d=src; find $d -name x => read read:src
		o=-delete; find . $o => delete destructive
		o='-name x -delete'; find . $o => unknown delete destructive
		o=-print; true && o=-delete; find . $o => unknown
		o=-delete; (o=-print); find . $o => delete destructive
		o=-delete; o=-print | cat; find . $o => delete destructive
		o=-delete; o=-print & find . $o => delete destructive
		o=-delete; o=-print true; find . $o => unknown
		o=-print; read o; find . $o => unknown
		o=-print; eval o=-delete; find . $o => unknown
		o=-print; while true; do find . $o; o=-delete; done => unknown
		o=-print; for i in $(seq 2); do find . $o; o=-delete; done => unknown
		for i in 1; do o=-delete; break; o=-print; done; find . $o => unknown
		o=-del; o+=ete; find . $o => delete destructive
		a=(src main.go); sed -n 1p "${a[@]}" => read read:src read:main.go
		f=src/a.go; cat "${f%.go}_test.go" "${f##*/}" => read read:src/a_test.go read:a.go
		cat "$(dirname src/a.go)/x" => read read:src/x
		echo $GITHUB_TOKEN => secret
		t=$API_KEY; echo "${t:0:4}" => secret
		[ -n "$API_KEY" ] && echo "${API_KEY:+set} ${#API_KEY}" => read
		export => secret
		declare -p => secret
		git log -$n => unknown
		find . "$(realpath gone)$a" => unknown
		declare -n a=PATH => unknown
		declare -a a='($(rm x))' => unknown
		echo ${!a} => unknown
		echo ${a@P} => unknown`,
	"arithmetic": `
		n=0; for f in *.go; do n=$((n + 1)); done; echo $n => read
		for ((i = 0; i < 3; i++)); do echo $((i * 0x10)); done => read
		n=$(grep -c x notes.txt); [[ $n -gt 0 ]] && sed -n "1,${n}p" notes.txt => read
		a='b[$(rm x)]'; echo $((a)) => unknown
		a=$(cat notes.txt); [[ $a -eq 1 ]] => unknown
		a=$(cat notes.txt); echo ${b:a} => unknown
		RANDOM='b[$(rm x)]' => unknown
		let 'b[$(rm x)]' => unknown
		[ -v 'b[$(rm x)]' ] => unknown
		[[ -v 'b[$(rm x)]' ]] => unknown
		[ $(cat notes.txt) ] => unknown
		[ "$(cat a)" = "$(cat b)" ] => read
		read 'b[$(rm x)]' => unknown
		printf '%5d %s\n' "$(wc -l < notes.txt)" "$name" => read`,
	"functions": `
		show() { sed -n 1p "$1"; }; show main.go => read read:main.go
		f() { rm "$@"; }; f a b => delete destructive delete:a delete:b
		f() { rm x; } => delete destructive
		f() { cd /tmp; }; f; rm x => delete destructive delete:/tmp/x
		ls() { :; }; ls => unknown
		false && deploy() { :; }; deploy => unknown
		deploy() { :; }; unset deploy; deploy => unknown
		f() { f; }; f => unknown
		:(){ :|:& };: => unknown destructive`,
	"folders": `
		cd src && cat a.go => read read:src/a.go !read:a.go
		cd src; cat a.go => read read:src/a.go !read:a.go
		cd gone; rm x => delete destructive delete:gone/x delete:x
		cd gone || exit 1; rm x => delete destructive delete:gone/x !delete:x
		cd src && cd - && rm x => delete destructive delete:x
		cd && rm -rf * => delete destructive delete:/home/me/*
		cd "$d" && rm x => delete destructive delete:*/x
		(cd /tmp); rm x => delete destructive delete:x !delete:/tmp/x
		command cd /tmp; rm x => delete destructive delete:/tmp/x
		cd link && cat passwd => read read:/etc/passwd
		cat link/../x => read read:/x
		while true; do cd ..; done; ls => read`,
	"patterns": `
		for f in src/*.go; do wc -l "$f"; done => read read:src/a.go read:src/b.go
		cat {main,src/a}.go => read read:main.go read:src/a.go
		cat .e* => read read:.env
		cat * => read !read:.env
		cat "*" => read read:* !read:main.go
		cat l*/pass?d => read read:/etc/passwd
		sed -n 1p **/*.go => read
		find . -name *.py => read
		cd odd && find . * => delete destructive
		touch ./-i; sed p * => unknown write
		rm -rf ~/* => delete destructive delete:/home/me/* delete:.
		rm -rf /* => delete destructive delete:/*
		rm -rf "$HOME" => delete destructive delete:/home/me
		rm -rf ${HOME:?}/.[a-z]* => delete destructive delete:/home/me/.*
		rm -rf ~you => delete destructive delete:/home/you
		rm -rf '~' => delete destructive delete:~
		rm -rf "$d"/* => delete destructive !delete:/*`,
	"zsh": `
		ls *(e:'rm x':) => unknown
		ls =(rm x) => unknown
		echo ${(e)a} => unknown
		a='*(e:rm x:)'; ls $~a => unknown
		echo "$a[b]" => unknown
		a=x; find . $a:s/x/-delete/ => unknown
		echo x >! /dev/null => unknown
		path=(/tmp); ls => unknown
		printf %d 'a[$(rm x)]' => unknown
		echo | cd /tmp; rm x => delete destructive delete:/tmp/x delete:x
		s='p ;w out'; sed $s => write
		chpwd() { :; } => unknown`,
}

var spelling = strings.NewReplacer("⏎", "\n", "‹", "`", "›", "`")

func examples(table string) (commands, wants []string) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		command, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		commands, wants = append(commands, spelling.Replace(command)), append(wants, want)
	}
	return commands, wants
}

func TestConstructs(t *testing.T) {
	for name, table := range constructs {
		t.Run(name, func(t *testing.T) {
			commands, wants := examples(table)
			for i, command := range commands {
				if err := shelltest.Check(command, wants[i], shelltest.Env()); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestParts(t *testing.T) {
	type shown struct {
		Text, Words, Wrappers string
		Named                 int
		Effects               call.Effects
	}
	for command, want := range map[string][]shown{
		"LANG=C git -C src commit -m hi; ls": {
			{"LANG=C git -C src commit -m hi", "git commit -m hi", "", 2, call.Write},
			{"ls", "ls", "", 1, call.Read},
		},
		"sudo timeout 5 /bin/ls *.go $x": {{"sudo timeout 5 /bin/ls *.go $x", "ls *.go $x", "sudo timeout", 1, call.Read | call.Exec}},
		"true && sh -c 'pwd; touch a'": {
			{"true", "true", "", 1, call.Read},
			{"sh -c 'pwd; touch a'", "pwd", "sh", 1, call.Read},
			{"sh -c 'pwd; touch a'", "touch a", "sh", 1, call.Write},
		},
		"echo $(pwd) > a":                     {{"pwd", "pwd", "", 1, call.Read}, {"echo $(pwd) > a", "echo " + shelltest.Project, "", 1, call.Read}, {"echo $(pwd) > a", "", "", 0, call.Write}},
		`for f in src/*; do wc -l "$f"; done`: {{`wc -l "$f"`, `wc -l "$f"`, "", 1, call.Read}},
		"LD_PRELOAD=x nice touch a":           {{"LD_PRELOAD=x nice touch a", "touch a", "nice", 1, call.Write | call.Unknown}},
	} {
		var got []shown
		for _, p := range shell.Analyze(command, shelltest.Env()) {
			got = append(got, shown{command[p.Start:p.End], strings.Join(p.Words, " "), strings.Join(p.Wrappers, " "), p.Named, p.Effects})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", command, diff)
		}
	}
}

func TestPaths(t *testing.T) {
	const in = shelltest.Project + "/"
	for command, want := range map[string][]call.Path{
		"cat link/passwd":       {{Name: "/etc/passwd", Alias: in + "link/passwd", Access: call.Read}},
		"grep -r x src main.go": {{Name: in + "src", Access: call.Read, Tree: true}, {Name: in + "main.go", Access: call.Read}},
		"ls -R src":             {{Name: in + "src", Access: call.Read, Tree: true, Listed: true}},
		`cat "src/$name.go"`:    {{Name: in + "src/*.go", Access: call.Read, Open: true, Source: `"src/$name.go"`}},
		"rm -r /tmp/*":          {{Name: "/tmp/*", Access: call.Delete, Tree: true, Open: true, Source: "/tmp/*"}, {Name: "/tmp/old.log", Access: call.Delete}},
	} {
		if diff := cmp.Diff(want, shell.Analyze(command, shelltest.Env())[0].Paths); diff != "" {
			t.Errorf("%s (-want +got):\n%s", command, diff)
		}
	}
}

func TestWithoutFolders(t *testing.T) {
	env := shelltest.Env()
	env.Cwd, env.Home = "", ""
	paths := shell.Analyze("cat a ~/b *.go", env)[0].Paths
	if len(paths) < 3 || slices.ContainsFunc(paths, func(p call.Path) bool { return !p.Open }) {
		t.Errorf("got %+v, want only open paths", paths)
	}
}

func TestBytesThatAreNotText(t *testing.T) {
	for _, command := range []string{"echo a\r#; rm x", "echo \xff", "echo \x00"} {
		if err := shelltest.Check(command, "unknown", shelltest.Env()); err != nil {
			t.Error(err)
		}
	}
}
