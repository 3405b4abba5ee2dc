# Every target but lint, e2e, dist and those for Python needs only Go.

export CGO_ENABLED := 0
# With -trimpath, every kind of build shares one cache. The vendors' SDKs, which only
# client/llm uses, compile in half the time without optimisation.
SDKS := github.com/openai github.com/anthropics google.golang.org/genai
export GOFLAGS += -trimpath $(foreach sdk,$(SDKS),'-gcflags=$(sdk)/...=-N -l -dwarf=false')

.PHONY: build run demo test race race-broker released e2e fuzz bench lint dist clean tools test-python lint-python lock-python

build: ## bin/agentboard and bin/agentboard-hook
	go build -ldflags='-s -w' -o bin/ ./cmd/...

run: build ## start the broker and open the board
	@bin/agentboard serve --open

demo: build ## the board with scripted agents
	@bin/agentboard demo

test: ## unit tests, and tests of the built programs
	go test -vet=off -parallel 6 ./...

# The packages that share memory between goroutines.
CONCURRENT := $(addprefix ./internal/,bus store gate host notify task config)

race race-broker: export CGO_ENABLED := 1
race race-broker: export GOFLAGS += -gcflags=all=-dwarf=false

race: ## the race detector; needs a C compiler
	go test -race -vet=off $(TESTFLAGS) $(CONCURRENT)

race-broker: ## the same on the built broker, under mixed work
	go test -race -vet=off -parallel 4 ./internal/hub ./internal/ledger ./internal/systemone
	go test -race -vet=off -parallel 4 ./e2e -run 'SessionsLeaveNothingBehind|TeamSeesCards|WithTheLinkDown|TwoPeople|DemoGoes|EventsTell|RiskInShadow'

released: .tools/python/installed ## add what has become public to testdata/released
	ADD_TO_RELEASED=1 go test -count=1 -run 'TestReleased.*Stays?$$|TestFreezeRelease' . ./internal/cli ./e2e
	ADD_TO_RELEASED=1 go test -count=1 -tags e2e -run TestReleasedPostgreSQL ./e2e
	cd client/python && ADD_TO_RELEASED=1 ../../.tools/python/bin/pytest -q tests/test_released.py

test-python: build .tools/python/installed ## the Python client, the real frameworks and their examples
	cd client/python && ../../.tools/python/bin/pytest -q -n 2 --dist loadgroup

AGENT_TOOLS := .tools/claude/node_modules .tools/hosts/node_modules .tools/mcp/node_modules .tools/systemone/node_modules

tools: $(AGENT_TOOLS) .tools/python/installed board/node_modules ## download what the wider tests need

e2e: $(AGENT_TOOLS) ## the real agent CLIs and a real browser; needs npm, tmux, Chromium and PostgreSQL
	scripts/dist $(shell go env GOOS)-$(shell go env GOARCH)
	@echo go test -tags e2e ./e2e, but for what make test runs
	@go test -tags e2e -vet=off -parallel 3 -count=1 -timeout 12m ./e2e -skip "^($$(go test -vet=off ./e2e -list Test | grep ^Test | paste -s -d '|' -))$$"

fuzz: ## each parser on made-up input, for FUZZTIME (20s)
	scripts/fuzz

bench: ## the figures of docs/performance.md
	go test -tags e2e -p 1 -timeout 1h -run '^$$' -bench . ./...

lint: lint-python .tools/golangci-lint .tools/deadcode board/node_modules ## needs npm and shellcheck
	.tools/golangci-lint run ./...
	@# This type-checks the programs for macOS too, in a fifth of the time that vet would take.
	dead=$$(GOOS=darwin .tools/deadcode -filter='^agentboard/(cmd|internal)/' ./cmd/...) && echo "$$dead" && test -z "$$dead"
	go mod tidy -diff
	npm --prefix board run --silent lint
	npm --prefix board run --silent typecheck
	shellcheck .ci/run hooks/launch scripts/dist scripts/fuzz

PYTHON_EXAMPLES := $(addprefix examples/,langgraph openai-agents crewai autogen)
RUFF := --no-cache --config client/python/pyproject.toml client/python $(PYTHON_EXAMPLES)

# Each example is a module called main, so mypy is told to name them by their folders.
lint-python: .tools/python/installed
	.tools/python/bin/ruff check $(RUFF)
	.tools/python/bin/ruff format --check $(RUFF)
	MYPYPATH=client/python/src .tools/python/bin/mypy --strict --cache-dir .tools/mypy \
		--explicit-package-bases client/python/src $(PYTHON_EXAMPLES)

lock-python: .tools/uv ## pin the newest versions of client/python/requirements.in
	cd client/python && ../../.tools/uv/bin/uv pip compile --quiet --upgrade --universal --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.txt requirements.in

dist: ## a release for the four platforms, in dist/; needs zip
	scripts/dist

clean:
	rm -rf bin dist .tools board/node_modules

.tools/golangci-lint:
	GOBIN='$(CURDIR)/.tools' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.tools/deadcode:
	GOBIN='$(CURDIR)/.tools' go install golang.org/x/tools/cmd/deadcode@v0.53.0

.tools/claude/node_modules:
	npm install --no-audit --no-fund --prefix .tools/claude @anthropic-ai/claude-code@2.1.328

.tools/hosts/node_modules:
	npm install --no-audit --no-fund --ignore-scripts --prefix .tools/hosts @google/gemini-cli@0.72.0 @openai/codex@0.177.3

.tools/mcp/node_modules:
	npm install --no-audit --no-fund --ignore-scripts --prefix .tools/mcp @modelcontextprotocol/server-filesystem@2026.8.31 @modelcontextprotocol/server-everything@2026.8.31

.tools/systemone/node_modules:
	npm install --no-audit --no-fund --ignore-scripts --prefix .tools/systemone @typesafe-ai/sdk@0.7.0 typesafe-0.6@npm:@typesafe-ai/sdk@0.6.0 ollama@0.6.4

.tools/uv:
	python3 -m venv $@ && $@/bin/pip install --quiet uv==0.13.15 || { rm -rf $@; exit 1; }

.tools/python/installed: client/python/requirements.txt client/python/pyproject.toml | .tools/uv
	.tools/uv/bin/uv venv --quiet --clear --python '>=3.11,<3.14' $(@D)
	.tools/uv/bin/uv pip install --quiet --python $(@D) --no-deps --requirements $< --editable client/python
	@touch $@

# Not at the root, where Claude Code would install these with the plugin.
board/node_modules: board/package-lock.json
	npm --prefix board ci --no-audit --no-fund
	@touch $@
