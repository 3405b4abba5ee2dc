package judge

import (
	"testing"

	"agentboard/internal/guard"
	"agentboard/internal/settings"
	"agentboard/internal/shell/shelltest"
)

func TestWhatCountsAsEverydayWork(t *testing.T) {
	rules := defaults()
	rules.Settings.Preset = settings.Standard
	expect(t, rules.judge, `
		allow: source .venv/bin/activate && pytest
		ask: source ../other/.venv/bin/activate && pytest
		ask: source env.sh && pytest
		allow: git add $(git diff --name-only)
		ask: git --git-dir="$other" add .
		ask: git -C "$other" add .
		ask: git add -f .env
		ask: git add --sparse -f .env
		ask: git add --forc .env
		allow: git add --sparse src
		ask: HUSKY=0 git commit -m x
		ask: export LEFTHOOK=0; git commit -m x
		allow: SKIP=slow make test
		allow: git stash push -u -m wip -- src
		ask: git stash --all
		ask: git stash --al
		allow: DATABASE_URL=postgres://app:pw@localhost:5432/test npm test
		allow: DATABASE_URL=sqlite:///test.db pytest
		allow: DATABASE_URL=:memory: npm test
		allow: DATABASE_URL=./test.db cargo test
		allow: DATABASE_URL=test.sqlite3 cargo test
		allow: DATABASE_URL='postgres://localhost:5432?sslmode=disable' go test ./...
		ask: DATABASE_URL='postgres:///app?host=db.example.com' go test ./...
		ask: DATABASE_URL=postgres://db.example.com/app.db go test ./...
		ask: DB_HOST=prod.db go test ./...
		allow: DATABASE_URL='postgres:///app?host=/run/postgresql' go test ./...
		allow: PGHOST=127.0.0.1 go test ./...
		ask: DATABASE_URL=postgres://app@db.example.com/app npm test
		ask: REDIS_URL=redis://:pw@cache.example.com pytest
		ask: DB_HOST=localhost.example.com make test
		allow: npm run build -- --outDir dist --mode=test
		ask: npm run build -- --outDir /var/www
		ask: pnpm run build --outDir=../site
		ask: npm test -- ../other
		allow: npm test -- --grep=/api/users
		allow: npm run build -- --base=/app/
		allow: terraform fmt -recursive
		allow: docker compose config -q
		ask: docker compose config
		allow: git diff -- . ':!.env'
		ask: git diff --no-index ':!/../.env' /dev/null
		ask: git show HEAD:.env.local
		pass: id=$(gh run list -L1 --json databaseId --jq '.[0].databaseId'); gh run view $id --log-failed
		ask: git apply fix.patch
		ask: patch -p1 < fix.patch
		ask: tar xf a.tar -C vendor`)
}

func TestGuardOnFilesThatAreChangedInPassing(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"command": ["git", "gunzip", "patch", "unzip"], "decision": "allow"}`)
	expect(t, rules.judge, `
		ask: git stash push -- .claude/settings.json
		ask: git stash -- .agentboard
		ask: git checkout other -- .claude/settings.json
		ask: gunzip .mcp.json.gz
		ask: patch -d .claude -p1 -i fix.patch
		ask: unzip a.zip -d .git/hooks
		allow: git stash push -- main.go
		allow: gunzip data.json.gz`)
}

func TestCommandsThatEmptyTheirInput(t *testing.T) {
	marked(t, func(r Ruling) bool { return r.Destructive }, `
		yes: sort "$f" > "$f"
		yes: sort "${dir}/a" | uniq > $dir/a
		yes: grep -v x "$f" | tee "$f"
		yes: for f in $(git ls-files); do tr -d '\r' < "$f" > "$f"; done
		yes: find src -name '*.go' -exec sh -c 'sort "$1" > "$1"' _ {} \;
		yes: python fix.py notes.txt > notes.txt
		yes: cd src && ./format "$f" > "$f"
		yes: git cat-file -p HEAD:main.go > main.go
		no: sort "$f" > "$g"
		no: sort "$f" > "$f.sorted"
		no: echo "$f" > "$f"
		no: python fix.py notes.txt > main.go
		no: ./generate report > report
		no: git show HEAD:main.go > old.go`)
}

func TestARunKeepsItsCheckout(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "*", "decision": "allow"}, {"effect": "delete", "decision": "allow"}`)
	rules.Run = &guard.Confinement{Role: "worker", Reach: guard.Writes, Dir: shelltest.Project}
	expect(t, rules.judge, `
		deny: rm -rf .
		deny: rm -rf "$PWD"
		deny: cd src && rm -rf ../../project/
		deny: find . -delete
		deny: rm .git
		deny: mv .git old
		allow: rm -rf src
		allow: find . -name '*.orig' -delete
		allow: git clean -fd
		deny: git checkout main --
		deny: git rebase --update-r main
		deny: git pull -X ours origin main:main
		deny: git fetch --refmap=+refs/heads/a:refs/heads/b origin a
		allow: git pull -X ours origin main
		allow: git rebase -i -X theirs main
		allow: git fetch --jobs 4 git@example.com:a/b.git
		deny: cp --link ../other/a .
		ask: ln --sym ../a up`)
}
