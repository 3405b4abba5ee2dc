openapi: 3.1.0
info:
  title: agentboard
  version: "1"
  description: Replies only ever gain fields. Times are Unix seconds, but those of tasks are RFC 3339. api.md explains the rules behind the routes.
  license: {name: MIT, identifier: MIT}
servers: [{url: "http://127.0.0.1:8787"}]
security: [{operator: []}]

paths:
  /healthz:
    get:
      summary: Whether the broker answers, and on SQLite its database too
      security: []
      responses: {"200": {description: They do, content: {application/json: {schema: {properties: {ok: {type: boolean}, version: {type: string}}}}}}}
  /readyz:
    get:
      summary: Whether this replica reaches its database and is not stopping
      security: []
      responses:
        "200": {$ref: "#/components/responses/Done"}
        "503": {$ref: "#/components/responses/Refusal"}
  /api/config:
    get:
      summary: The user's profiles and columns
      security: []
      responses: {"200": {description: The settings, content: {application/json: {schema: {$ref: "#/components/schemas/Config"}}}}}
  /api/event:
    post:
      summary: Report what an agent does
      security: []
      requestBody:
        content:
          application/json:
            example: {event: SessionStart, session_id: worker, prompt: Close the books}
            schema:
              properties:
                event: {enum: [SessionStart, PreToolUse, Usage, Stop]}
                session_id: {type: string}
                prompt: {type: string}
                kind: {type: string}
                model: {type: string}
                parent_id: {type: [string, integer, "null"]}
                unit: {type: string}
                profile: {type: string}
                tool_name: {type: string}
                tokens: {type: integer, minimum: 0}
                action: {type: string}
                files: {type: array, items: {type: string}}
                failed: {type: boolean}
                cwd: {type: string}
                workflow: {type: string}
                usage: {type: object, additionalProperties: {type: integer, minimum: 0}}
                charge: {type: boolean}
                simulated: {type: boolean}
      responses: &done {"200": {$ref: "#/components/responses/Done"}, default: &refusal {$ref: "#/components/responses/Refusal"}}
  /api/v1/gate:
    post:
      summary: Take a call through the whole gate
      security: []
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            example: {session_id: worker, tool_name: pay, tool_input: {amount: 30}, idempotency_key: first}
            schema:
              required: [tool_name]
              properties:
                session_id: {type: string}
                tool_name: {type: string}
                tool_input: {type: object}
                idempotency_key: {type: string}
                wait: {type: [number, boolean], description: "Seconds, or true for as long as it takes"}
                ask: {type: boolean, description: Ask a person even if a rule allows it}
                cwd: {type: string}
                role: {type: string}
                agent_type: {type: string}
                unit: {type: string}
                profile: {type: string}
                workflow: {type: string}
                summary: {type: string}
                server: {type: string, description: The name of the tool server that asks}
                continues: {type: string, description: "The key of a server's allowed call that this one goes on with"}
                definition: {$ref: "#/components/schemas/Definition"}
      responses:
        "200":
          description: The answer so far
          content:
            application/json:
              schema:
                properties:
                  decision: {enum: [allow, ask, deny], description: With ask the call still waits}
                  reason: {type: string}
                  payload_hash: {type: string}
                  idempotency_key: {type: string}
                  req_id: {type: string}
        default: *refusal
  /api/v1/withdraw:
    post:
      summary: Give up a call
      security: []
      requestBody:
        content:
          application/json:
            example: {session_id: worker, idempotency_key: first}
            schema: {required: [idempotency_key], properties: {session_id: {type: string}, idempotency_key: {type: string}}}
      responses: *done
  /api/v1/tools:
    post:
      summary: Say how a server defines its tools
      security: []
      requestBody:
        content:
          application/json:
            example: {tools: {pay: {source: bank, hash: "1", description: Pays}}}
            schema: {properties: {tools: {type: object, additionalProperties: {$ref: "#/components/schemas/Definition"}}}}
      responses:
        "200": {description: Those that have changed, content: {application/json: {schema: {properties: {changed: {type: array, items: {type: string}}}}}}}
        default: *refusal
  /api/request:
    post:
      summary: Ask a person about a call
      security: []
      requestBody:
        content:
          application/json:
            example: {session_id: worker, tool_name: pay, tool_input: {amount: 20}}
            schema:
              properties:
                session_id: {type: string}
                tool_name: {type: string}
                tool_input: {type: object}
                summary: {type: string}
                unit: {type: string}
                profile: {type: string}
                cwd: {type: string}
      responses:
        "200": {description: The request, content: {application/json: {schema: {properties: {req_id: {type: string}, payload_hash: {type: string}}}}}}
        default: *refusal
  /api/decision:
    get:
      summary: Read a request's answer, which uses up an allow
      security: []
      parameters: [{name: req_id, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: Its status
          content: {application/json: {schema: {properties: {status: {enum: [pending, allow, deny, expired, unknown]}, reason: {type: string}}}}}
  /api/account:
    post:
      summary: Check a use against the quotas, and count it
      security: []
      requestBody:
        content:
          application/json:
            example: {tool_name: pay, tool_input: {amount: 20}, ctx: {agent: worker}, mode: check}
            schema: {properties: {tool_name: {type: string}, tool_input: {type: object}, ctx: {type: object}, mode: {enum: [check, commit, force]}}}
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema: {properties: {decision: {enum: [allow, ask, deny]}, hits: {type: array, items: {type: object}}, recorded: {type: boolean}}}
        default: *refusal
  /api/login:
    post:
      summary: Trade a link's code for a token, once
      security: []
      requestBody: {content: {application/json: {schema: {required: [code], properties: {code: {type: string}}}}}}
      responses:
        "200": {description: The token, content: {application/json: {schema: {properties: {token: {type: string}}}}}}
        default: *refusal

  /api/status:
    get:
      summary: How the broker is set
      responses: {"200": {description: The status, content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}}}
  /api/stop:
    post: {summary: End the broker, responses: *done}
  /api/checkpoint:
    post:
      summary: Sign the audit log as it stands
      responses:
        "200":
          description: The checkpoint that the log ends in
          content:
            application/json:
              schema:
                required: [entry, checkpoint, key]
                properties: {entry: {type: integer}, checkpoint: {type: string}, key: {type: string}}
        "409": {description: The log does not extend its last checkpoint, content: {application/json: {}}}
  /api/state: &state
    get:
      summary: The cards on the board
      responses:
        "200":
          description: The board
          content:
            application/json:
              schema:
                properties:
                  agents: {type: array, items: {$ref: "#/components/schemas/Card"}}
                  stats:
                    properties:
                      spawned: {type: integer}
                      done: {type: integer}
                      failed: {type: integer}
                      tokens: {type: integer}
                      cost_eur: {type: number}
                      estimated: {type: boolean, description: Some of cost_eur is an estimate}
                  archived: {type: integer}
                  nextId: {type: integer}
                  order: {type: integer}
  /board-state.json: *state
  /api/events:
    get:
      summary: A snapshot event, and then an update event for each change
      responses: {"200": {description: "Server-sent events, whose data is News in board/types.d.ts", content: {text/event-stream: {}}}}
  /api/requests:
    get:
      summary: The pending requests, oldest first
      responses:
        "200":
          description: The requests
          content: {application/json: {schema: {properties: {requests: {type: array, items: {$ref: "#/components/schemas/Request"}}}}}}
  /api/requests/{id}:
    get:
      summary: One request, with its evidence while it is pending
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses:
        "200": {description: The request, content: {application/json: {schema: {$ref: "#/components/schemas/Request"}}}}
        default: *refusal
  /api/decide:
    post:
      summary: Answer a request
      description: 404 if there is no such request; 409 if it is settled or the hash differs
      requestBody:
        content:
          application/json:
            schema:
              required: [req_id, decision]
              properties:
                req_id: {type: string}
                decision: {enum: [allow, deny]}
                payload_hash: {type: string, description: The answer counts only for a call with this hash}
                reason: {type: string, description: The agent is told it}
                grant: {enum: [once, agent, hour, project]}
      responses: *done
  /api/agents:
    get:
      summary: Search the agents, archived ones too, newest first
      parameters:
        - &q {name: q, in: query, schema: {type: string}}
        - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, default: 50}, description: At most 500 are given}
        - &before {name: before, in: query, schema: {type: integer}, description: The id or seq at which the last page ended}
      responses:
        "200":
          description: A page
          content: {application/json: {schema: {properties: {agents: {type: array, items: {$ref: "#/components/schemas/Card"}}, more: {type: boolean}}}}}
  /api/agent:
    get:
      summary: One agent, with its changes that wait for review
      parameters: [{name: sid, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: The agent
          content: {application/json: {schema: {properties: {agent: {$ref: "#/components/schemas/Card"}, changes: {type: array, items: {type: object}}}}}}
        default: *refusal
  /api/history:
    get:
      summary: Entries of the log, newest first
      parameters:
        - *q
        - *limit
        - *before
        - {name: sid, in: query, schema: {type: string}}
        - {name: all, in: query, schema: {type: string}, description: "Without it, only what a person, a rule or a limit decided"}
      responses:
        "200":
          description: A page of entries, as audit.md describes them
          content: {application/json: {schema: {properties: {entries: {type: array, items: {type: object}}, more: {type: boolean}}}}}
  /api/capital:
    get:
      summary: Cost, decisions and waiting over a period, computed from the chains as insight.md defines them
      parameters:
        - {name: scope, in: query, schema: {enum: [local, fleet], default: local}, description: "This deployment, or the folder that chains_dir names"}
        - {name: days, in: query, schema: {type: integer, minimum: 0, maximum: 3660, default: 30}, description: "Up to today in UTC; 0 is all time"}
      responses:
        "200":
          description: The figures
          content: {application/json: {schema: {$ref: "#/components/schemas/Capital"}}}
  /api/decisions:
    get:
      summary: The last 200 decisions of flows and capabilities since the broker started, newest first, with their paths but not their inputs
      responses:
        "200": {description: The list, content: {application/json: {schema: {properties: {decisions: {type: array, items: {type: object}}}}}}}
  /v1/hub:
    post:
      summary: Call a capability
      security: &flows [{}, {flows: []}, {operator: []}]
      requestBody:
        content:
          application/json:
            example: {protocol_version: jev-hub/0.1, request_id: "1", capability: agent.stop, capability_version: "1", input: {task: Fix it, blocked: 3}}
            schema:
              required: [protocol_version, request_id, capability, capability_version, input]
              properties:
                protocol_version: {const: jev-hub/0.1}
                request_id: {type: string, minLength: 1, maxLength: 128}
                capability: {type: string}
                capability_version: {type: string}
                input: {}
                constraints: {properties: {deadline_ms: {type: integer, minimum: 1, description: It can only shorten the manifest's}, max_cost_usd: {description: Ignored}}}
      responses:
        "200":
          description: A decision, an abstention or a failure
          content:
            application/json:
              schema:
                properties:
                  protocol_version: {type: string}
                  request_id: {type: string}
                  capability: {type: string}
                  capability_version: {type: string}
                  status: {enum: [ok, abstain, error]}
                  provider: {properties: {id: {type: string}, version: {type: string}}}
                  decision: {}
                  abstain: {properties: {reason: {type: [string, "null"]}}}
                  error: {properties: {code: {type: string}, message: {type: string}, retryable: {type: boolean}}}
                  trace: {properties: {trace_id: {type: string}, elapsed_ms: {type: integer}, cost: {type: string}, path: {type: array}}}
        "400": {$ref: "#/components/responses/Refusal"}
  /v1/hub/capabilities: &discovery
    get:
      summary: The capabilities with their schemas and digests, and why others are not served
      description: A change of provider keeps the digest. No command or URL is shown
      security: *flows
      responses:
        "200": {description: By name, content: {application/json: {schema: {properties: {capabilities: {type: object}, invalid: {type: object}}}}}}
  /.well-known/jev-hub.json: *discovery
  /v1/decide/{flow}:
    post:
      summary: Run a flow
      security: *flows
      parameters: [{name: flow, in: path, required: true, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema: {required: [state], properties: {state: {}, client: {type: string}, client_trace_id: {type: string, maxLength: 128}}}
      responses:
        "200":
          description: The output and the path to it
          content:
            application/json:
              schema:
                properties: {flow: {type: string}, outcome: {type: string}, data: {}, trace_id: {type: string}, path: {type: array}, client_trace_id: {type: string}}
        "404": {$ref: "#/components/responses/Refusal"}
        "502": {description: "The run failed or took over a minute: error, flow, trace_id and path"}
  /v1/flows:
    get:
      summary: The flows' definitions, and why others are not served
      security: *flows
      responses:
        "200": {description: By name, content: {application/json: {schema: {properties: {flows: {type: object}, invalid: {type: object}}}}}}
  /v1/flows/validate:
    post:
      summary: Check a draft
      security: *flows
      requestBody:
        content:
          application/json:
            example: {flow: draft, yaml: "start: nowhere"}
            schema: {required: [flow, yaml], properties: {flow: {type: string}, yaml: {type: string}}}
      responses:
        "200":
          description: Its definition or its first mistake
          content: {application/json: {schema: {properties: {ok: {type: boolean}, flow: {type: object}, error: {type: string}}}}}
  /v1/flows/draft/run:
    post:
      summary: Try a draft, without changing the catalog. The transport replay needs a cassette
      security: *flows
      requestBody:
        content:
          application/json:
            schema:
              required: [flow, yaml, transport]
              properties: {flow: {type: string}, yaml: {type: string}, input: {}, transport: {enum: [live, replay, record]}, cassette: {type: object}}
      responses:
        "200": {description: "As for a flow, with confidence and any recorded cassette"}
        "422": {$ref: "#/components/responses/Refusal"}
        "502": {description: The run failed}
  /v1/systemone:
    post: &passthrough
      summary: Pass a System One request, plain or in gzip or zstd, to the default backend
      security: *flows
      requestBody: {content: {application/json: {schema: {description: It is not checked}}}}
      responses:
        default: {description: "The backend's status and body, with its Retry-After and request id"}
        "402": {$ref: "#/components/responses/Refusal"}
        "404": {$ref: "#/components/responses/Refusal"}
        "502": {$ref: "#/components/responses/Refusal"}
  /{backend}/v1/systemone:
    post:
      <<: *passthrough
      summary: The same, to a backend or a route
      parameters: &backend [{name: backend, in: path, required: true, schema: {type: string}}]
  /v1/models:
    get: &models
      summary: The default backend's models
      security: *flows
      responses:
        default: {description: "The backend's status, and its list as models: [{name, description, release_date}]"}
        "404": {$ref: "#/components/responses/Refusal"}
        "502": {$ref: "#/components/responses/Refusal"}
  /{backend}/v1/models:
    get:
      <<: *models
      summary: The models of a backend or a route
      parameters: *backend
  /events:
    get:
      summary: A WebSocket of the steps of decisions
      security: *flows
      responses: {"101": {description: One JSON message for each event}}
  /metrics:
    get:
      summary: Metrics for Prometheus, which may send the operator token as a bearer token
      responses:
        "200": {description: The text format, content: {text/plain: {schema: {type: string}}}}
  /api/profiles:
    get:
      summary: The user's profiles, and then each project's
      responses:
        "200":
          description: The settings
          content: {application/json: {schema: {properties: {configs: {type: array, items: {$ref: "#/components/schemas/Config"}}}}}}
  /api/control:
    post:
      summary: Pause, resume or stop an agent and its descendants
      requestBody:
        content:
          application/json:
            example: {sid: worker, action: resume}
            schema: {required: [sid, action], properties: {sid: {type: string}, action: {enum: [pause, resume, stop]}}}
      responses: *done
  /api/halt:
    post:
      summary: Switch every side effect off or on
      requestBody: {content: {application/json: {example: {halted: false}, schema: {required: [halted], properties: {halted: {type: boolean}}}}}}
      responses: *done
  /api/raise:
    post:
      summary: Raise the limit that holds an agent
      description: 409 if no limit holds it
      requestBody: {content: {application/json: {schema: {required: [sid, by], properties: {sid: {type: string}, by: {type: number, exclusiveMinimum: 0}}}}}}
      responses: *done
  /api/review:
    post:
      summary: Accept or reject an agent's changes
      requestBody:
        content:
          application/json:
            schema:
              required: [sid, verdict]
              properties: {sid: {type: string}, verdict: {enum: [ok, fail]}, note: {type: string}, up_to: {type: number, description: Later changes stay}}
      responses: *done
  /api/flows/folder:
    get:
      summary: The folder that flows are read from
      responses: {"200": {description: Its absolute path, content: {application/json: {schema: {required: [folder], properties: {folder: {type: string}}}}}}}
  /api/grants:
    get:
      summary: The grants in force
      responses: {"200": {description: The grants, content: {application/json: {schema: {properties: {grants: {type: array, items: {type: object}}}}}}}}
  /api/grants/revoke:
    post:
      summary: Revoke a grant
      requestBody: {content: {application/json: {schema: {required: [id], properties: {id: {type: string}}}}}}
      responses: *done
  /api/trust:
    get:
      summary: One folder's project files, or those of every project that is known, each with its state, files and hash
      parameters: [{name: dir, in: query, schema: {type: string}}]
      responses: {"200": {description: The projects, content: {application/json: {schema: {properties: {projects: {type: array, items: {type: object}}}}}}}}
    post:
      summary: Trust a project's files, if they still have this hash
      requestBody: {content: {application/json: {schema: {required: [dir, hash], properties: {dir: {type: string}, hash: {type: string}}}}}}
      responses: *done
  /api/trust/revoke:
    post:
      summary: Take trust back
      requestBody: {content: {application/json: {schema: {required: [dir], properties: {dir: {type: string}}}}}}
      responses: *done
  /api/tasks:
    get:
      summary: The tasks of a project, or of all
      description: limit applies to each status; q searches titles, goals and ids; brief empties the long texts
      parameters: [&project {name: project, in: query, schema: {type: string}}, {name: status, in: query, schema: {type: string}}, {name: limit, in: query, schema: {type: integer}}, {name: q, in: query, schema: {type: string}}, {name: brief, in: query, schema: {type: boolean}}]
      responses: {"200": {description: The tasks, content: {application/json: {schema: {properties: {tasks: {type: array, items: {$ref: "#/components/schemas/Task"}}, counts: {type: object}, projects: {type: array, items: {type: string}}}}}}}}
    post:
      summary: Add a task
      requestBody: {content: {application/json: {schema: {required: [project, title], $ref: "#/components/schemas/TaskPatch"}}}}
      responses: &task {"200": {description: The task, content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}}
  /api/tasks/{id}:
    get:
      summary: All that is known of a task
      parameters: &id [{name: id, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: The task and its past, content: {application/json: {schema: {properties: {task: {$ref: "#/components/schemas/Task"}, dependants: {type: array, items: {type: string}}, runs: {type: array, items: {type: object}}, files: {type: array, items: {type: object}}}}}}}}
    post:
      summary: Edit a task
      parameters: *id
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/TaskPatch"}}}}
      responses: *task
  /api/tasks/{id}/actions:
    post:
      summary: Do something to a task
      description: 409 if its status or commit rules that out
      parameters: *id
      requestBody:
        content:
          application/json:
            example: {action: block, reason: It needs a design}
            schema:
              required: [action]
              properties:
                action: {enum: [move, block, unblock, requeue, cancel, pause, resume, land, request-changes, pruned]}
                to: {type: string}
                reason: {type: string}
                commit: {type: string, description: "With land, the one whose diff was shown"}
      responses: *task
  /api/tasks/{id}/files/{file}:
    get:
      summary: A transcript, diff or saved file
      parameters: [{name: id, in: path, required: true, schema: {type: string}}, {name: file, in: path, required: true, schema: {type: string}}]
      responses: {"200": {description: "A JSON object with the file's kind, name and run, and its data in base64"}}
  /api/task-events:
    get:
      summary: The latest events of tasks, oldest first
      parameters:
        - *project
        - {name: task, in: query, schema: {type: string}}
        - {name: role, in: query, schema: {type: string}}
        - {name: execution_only, in: query, schema: {type: boolean}}
        - {name: after, in: query, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer, default: 50}}
      responses: {"200": {description: The events, content: {application/json: {schema: {properties: {events: {type: array, items: {type: object}}}}}}}}
  /api/task-export:
    get:
      summary: A page of up to 100 of a project's tasks, with their past
      parameters: [*project, {name: after, in: query, description: The next of the page before, schema: {type: string}}]
      responses: {"200": {description: The records; their files have no data, content: {application/json: {schema: {properties: {records: {type: array, items: {$ref: "#/components/schemas/TaskRecord"}}, next: {type: string}}}}}}}
  /api/task-import:
    post:
      summary: Add the tasks and files that are not known yet
      requestBody:
        content:
          application/json:
            example: {project: /srv/books, records: [{task: {id: march, title: Close March, status: doing}}]}
            schema:
              required: [project]
              properties:
                project: {type: string}
                records: {type: array, maxItems: 200, items: {$ref: "#/components/schemas/TaskRecord"}}
                files: {type: array, maxItems: 200, items: {type: object}, description: Of tasks that were sent before}
                trusted: {type: boolean, description: "Keep checks as a person's, and approvals"}
                paused: {type: boolean}
      responses: {"200": {description: What became of each, content: {application/json: {schema: {properties: {added: &texts {type: array, items: {type: string}}, known: *texts, paused: *texts, notes: *texts, refused: {type: object}}}}}}}
  /api/task-relocation:
    post:
      summary: Give a project's tasks to the folder that it has moved to
      description: 409 while one of them has a run
      requestBody: {content: {application/json: {schema: {required: [from, project], properties: {from: {type: string}, project: {type: string}}}}}}
      responses: {"200": {description: How many tasks were moved, content: {application/json: {schema: {properties: {moved: {type: integer}}}}}}}
  /api/workers:
    get:
      summary: The workers and their claims
      parameters: [*project]
      responses: {"200": {description: The crew, content: {application/json: {schema: {properties: {workers: {type: array, items: {type: object}}, claims: {type: array, items: {type: object}}}}}}}}
    post:
      summary: Admit a worker
      requestBody: {content: {application/json: {example: {host: build-1, pid: 4242}, schema: {properties: {worker_id: {type: string}, host: {type: string}, pid: {type: integer}, project: {type: string}}}}}}
      responses: {"200": {description: The worker, content: {application/json: {schema: {properties: {worker: {type: object}, token: {type: string}}}}}}}
  /api/workers/recover:
    post:
      summary: End the runs whose leases have run out
      parameters: [*project]
      responses: {"200": {description: What became of their tasks, content: {application/json: {schema: {properties: {recovered: {type: array, items: {type: object}}}}}}}}
  /api/join:
    post:
      summary: Link this broker to a team's server
      requestBody: {content: {application/json: {schema: {required: [url, token], properties: {url: {type: string}, token: {type: string}, ca: {type: string, description: PEM}, send_log: {type: boolean, description: Also send what was logged while out of the team}}}}}}
      responses: {"200": {description: The link, content: {application/json: {schema: {properties: {url: {type: string}, name: {type: string}, up: {type: boolean}}}}}}}
  /api/leave:
    post:
      summary: End that link
      responses: {"200": {description: Whether the server got all that was left, content: {application/json: {schema: {properties: {delivered: {type: boolean}, missed: {type: string}}}}}}}
  /api/guests:
    get:
      summary: Read what a run of the team server's tasks has spent on this machine
      parameters: [{name: run, in: query, required: true, schema: {type: string}}]
      responses: {"200": {description: Its tokens and cost, content: {application/json: {schema: {properties: {tokens: {type: integer}, cost_eur: {type: number}}}}}}}
    post:
      summary: Gate a run of the team server's tasks that happens on this machine
      requestBody: &visit {content: {application/json: {schema: {required: [run], properties: {run: {type: string}}}}}}
      responses: *done
  /api/machines:
    get:
      summary: List the machines that have joined this server
      responses: {"200": {description: Each with its key and the end of its log, content: {application/json: {schema: {properties: {machines: {type: array, items: {type: object}}}}}}}}
  /api/machines/log:
    get:
      summary: Read the copy of a machine's log
      parameters: [{name: name, in: query, required: true, schema: {type: string}}, {name: after, in: query, schema: {type: integer}}]
      responses: {"200": {description: One entry a line, content: {application/x-ndjson: {}}}}
  /api/machines/remove:
    post:
      summary: Take a machine that has left, or has no token, off the list, as the administrator
      requestBody: {content: {application/json: {schema: {required: [name], properties: {name: {type: string}}}}}}
      responses: *done
  /api/team/join:
    post:
      summary: Pin a machine's key to its token's name
      responses: {"200": &news {description: Terms and orders, content: {application/json: {schema: {properties: {edition: {type: string}, terms: {type: object}, orders: {type: array}}}}}}}
  /api/team/orders:
    post:
      summary: Wait for orders or new terms
      responses: {"200": *news}
  /api/team/report:
    post:
      summary: Say how a machine's agents, requests and uses of quotas stand
      responses: {"200": {description: Which of its budgets are spent, content: {application/json: {schema: {properties: {spent: {type: object}, dropped: {type: object}}}}}}}
  /api/team/draw:
    post:
      summary: Check and count a use of the team's quotas
      responses: {"200": {description: The verdict, content: {application/json: {schema: {properties: {decision: {enum: [allow, ask, deny]}, reason: {type: string}}}}}}}
  /api/team/entries:
    post:
      summary: Add to the copy of a machine's log
      responses: {"200": {description: Its end, content: {application/json: {schema: {properties: {entries: {type: integer}, head: {type: string}}}}}}}
  /api/team/run:
    post:
      summary: Say what one of a machine's runs may do
      requestBody: *visit
      responses: {"200": {description: The run, content: {application/json: {schema: {properties: {role: {type: string}, dir: {type: string}, guest: {type: object}}}}}}}
  /api/worker/claim:
    post:
      summary: Ask for a run
      security: [{worker: []}]
      requestBody: {content: {application/json: {schema: {required: [run], properties: {run: {type: string}, task: {type: string}, wait_ms: {type: integer}, until_idle: {type: boolean}, machine: {type: string}}}}}}
      responses: {"200": {description: The work if there is any, content: {application/json: {schema: {properties: {assignment: {type: [object, "null"]}, idle: {type: boolean}}}}}}}
  /api/worker/leave:
    post:
      summary: Give up the token
      security: [{worker: []}]
      responses: *done
  /api/worker/runs/{id}/beat:
    post:
      summary: Renew a lease
      security: [{worker: []}]
      parameters: *id
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses: {"200": {description: Whether to go on, content: {application/json: {schema: {properties: {stop: {enum: [timeout, budget, withdrawn, fenced]}, waiting: {type: boolean}}}}}}}
  /api/worker/runs/{id}/files:
    post:
      summary: Keep a file with the task
      security: [{worker: []}]
      parameters: *id
      requestBody: {content: {application/json: {schema: {required: [kind, name], properties: {kind: {enum: [transcript, diff, saved]}, name: {type: string}, data: {type: string, contentEncoding: base64}}}}}}
      responses: *done
  /api/worker/runs/{id}/result:
    post:
      summary: Report a result
      security: [{worker: []}]
      parameters: *id
      requestBody: {content: {application/json: {schema: {type: object}}}}
      responses: {"200": {description: Whether it came in time, content: {application/json: {schema: {properties: {accepted: {type: boolean}}}}}}}
  /api/purge-stale:
    post:
      summary: End the agents that have been silent
      requestBody: {content: {application/json: {example: {max_age_s: 600}, schema: {properties: {max_age_s: {type: integer, default: 300}}}}}}
      responses:
        "200":
          description: Their ids
          content: {application/json: {schema: {properties: {ok: {type: boolean}, purged: {type: array, items: {type: string}}, count: {type: integer}}}}}
  /api/reset:
    post: {summary: "Clear agents with their pauses and stops, requests and quota counters, but not the log", responses: *done}
  /api/presence:
    post:
      summary: Say that a person is watching
      description: For the next two minutes, subagents wait for an answer from the board
      requestBody:
        content:
          application/json:
            example: {viewer: tab, watching: true}
            schema: {required: [watching], properties: {viewer: {type: string}, watching: {type: boolean}}}
      responses: *done
  /api/link:
    post:
      summary: Make a link that signs a browser in once, with the caller's name and rights
      requestBody: {content: {application/json: {example: {}}}}
      responses: {"200": {description: The link, content: {application/json: {schema: {properties: {url: {type: string}}}}}}}
  /api/me:
    get:
      summary: Whose token this is, whatever its kind
      responses:
        "200":
          description: The caller
          content:
            application/json:
              schema:
                properties:
                  id: {type: string, description: Of the named token; empty for the administrator}
                  name: {type: string}
                  kind: &tokenKind {enum: [operator, viewer, agent, worker]}
                  role: {type: string}
                  units: &units {type: array, items: {type: string}, description: None means all}
                  admin: {type: boolean}
                  team: {type: boolean, description: Whether this is a team server}
  /api/tokens:
    get:
      summary: The named tokens, for the administrator
      responses: {"200": {description: By name, content: {application/json: {schema: {properties: {tokens: &tokens {type: array, items: {$ref: "#/components/schemas/Token"}}}}}}}}
    post:
      summary: Issue a named token, as the administrator
      description: An unknown key is an error
      requestBody:
        content:
          application/json:
            example: {name: build-01, kind: agent, role: ci, units: [Payments], expires_in: 86400}
            schema:
              required: [name, kind]
              properties: {name: {type: string}, kind: *tokenKind, role: {type: string}, units: *units, expires_in: {type: number, description: Seconds}}
      responses: {"200": {description: The token with its secret, content: {application/json: {schema: {$ref: "#/components/schemas/Token"}}}}, default: *refusal}
  /api/tokens/revoke:
    post:
      summary: Revoke a token by its id, or all those of a name, as the administrator
      description: 404 if there is none
      requestBody: {content: {application/json: {example: {id: build-01}}}}
      responses: {"200": {description: Those that have ended, content: {application/json: {schema: {properties: {revoked: *tokens}}}}}, default: *refusal}
  /api/logout:
    post: {summary: Sign a browser out, responses: *done}

components:
  securitySchemes:
    flows: {type: http, scheme: bearer, description: Needed only if a token for the flows is set}
    operator: {type: apiKey, in: header, name: X-Operator-Token, description: "Or as Authorization: Bearer. On a team server the agents' routes need a token too; see tokens.md"}
    worker: {type: apiKey, in: header, name: X-Operator-Token, description: The token that POST /api/workers gave}
  responses:
    Done: {description: It is done, content: {application/json: {schema: {properties: {ok: {const: true}}}}}}
    Refusal: {description: Why it was not done, content: {application/json: {schema: {required: [error], properties: {error: {type: string}}}}}}
  schemas:
    Token:
      properties:
        id: {type: string}
        name: {type: string}
        kind: *tokenKind
        role: {type: string}
        units: *units
        issued_by: {type: string}
        created: {type: number}
        expires: {type: number, description: 0 for never}
        token: {type: string, description: "The secret, only when it is issued"}
    TaskRecord:
      properties:
        task: {$ref: "#/components/schemas/Task"}
        events: {type: array, items: {type: object}}
        runs: {type: array, items: {type: object}}
        files: {type: array, items: {type: object}}
    TaskPatch:
      properties:
        project: {type: string, description: "Of a new task: the absolute path of one of its folders"}
        title: {type: string}
        goal: {type: string}
        priority: &priority {enum: [LOW, MEDIUM, HIGH, CRITICAL]}
        acceptance_criteria: &texts {type: array, items: {type: string}}
        checks: *texts
        depends_on: *texts
        context_refs: &references {type: array, items: {required: [path], properties: {path: {type: string}, kind: {type: string}, note: {type: string}}}}
        agent_profile: {type: string}
        target_branch: {type: string}
        paused: {type: boolean, description: Of a new task}
        version: {type: integer, description: "Of an edit: the schedule.version that was read"}
        updated_at: {type: string, format: date-time, description: "Of an edit: the updated_at that was read"}
    Task:
      properties:
        id: {type: string}
        project: {type: string}
        title: {type: string}
        goal: {type: string}
        status: {enum: [inbox, ready, doing, review, verify, landing, done, blocked, cancelled]}
        priority: *priority
        waiting: &optional {type: [string, "null"]}
        waiting_for: {enum: [blocked, paused, dependencies, landing, retry, halt, gone, repository, max_runs, folder, wip, other_landing, worker, turn, stop, request, held]}
        next_role: {type: string}
        owner_role: *optional
        blocked_reason: *optional
        blocked_at: *optional
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        depends_on: *texts
        acceptance_criteria: *texts
        context_refs: *references
        checks: {type: array, items: {properties: {command: {type: string}, proposed: {type: boolean}}}}
        outputs: {type: object}
        history: *texts
        summary: {type: string}
        paused: {type: boolean}
        cost_eur: {type: number}
        agent_profile: *optional
        agent_profile_source: *optional
        rework_iteration: {type: integer}
        revision_requests: {type: array, items: {type: object}}
        target_branch: *optional
        worktree_branch: *optional
        worktree_base_commit: *optional
        worktree_path: *optional
        commit: *optional
        landed_commit: *optional
        schedule: {type: object}
    Definition:
      properties:
        source: {type: string, description: Tells the server from a namesake}
        hash: {type: string, description: "Of the tool's description and schemas"}
        description: {type: string}
    Config:
      properties:
        project: {type: [string, "null"]}
        dir: {type: string, description: The project that it belongs to}
        active_profile: {type: [string, "null"]}
        profiles: {type: object}
        wip_limit: {type: [object, number, "null"]}
        columns: {type: [array, "null"], items: {type: string}}
    Totals:
      description: A ratio is null when there is nothing to divide by
      properties: &totals
        name: {type: string, description: "Of a model, unit or chain"}
        day: {type: string, description: The first of a point in the series}
        cost_eur: {type: number}
        estimated_eur: {type: number}
        local_eur: {type: number}
        foundational_eur: {type: number}
        local_tokens: {type: integer}
        foundational_tokens: {type: integer}
        tasks: {type: integer}
        calls: {type: integer}
        prompts: {type: integer}
        human_allowed: {type: integer}
        human_denied: {type: integer}
        auto_allowed: {type: integer}
        auto_denied: {type: integer}
        with_payload: {type: integer}
        waits: {type: integer}
        waited_seconds: {type: number}
        cost_per_task_eur: {type: [number, "null"]}
        local_share: {type: [number, "null"]}
        prompt_share: {type: [number, "null"]}
        allow_share: {type: [number, "null"]}
        coverage: {type: [number, "null"]}
        mean_wait_seconds: {type: [number, "null"]}
    Capital:
      properties:
        scope: {enum: [local, fleet]}
        folder: {type: string}
        problem: {type: string, description: Why the folder cannot be read}
        progress: {type: number, description: "Below 1, the chains are still being read and the figures are partial"}
        from: {type: string}
        to: {type: string}
        totals: {$ref: "#/components/schemas/Totals"}
        previous: {anyOf: [{$ref: "#/components/schemas/Totals"}, {type: "null"}]}
        step_days: {type: integer}
        series: {type: array, items: {$ref: "#/components/schemas/Totals"}}
        models: {type: array, items: {$ref: "#/components/schemas/Totals"}}
        units: {type: array, items: {$ref: "#/components/schemas/Totals"}}
        chains:
          type: array
          items:
            properties:
              <<: *totals
              state: {enum: [intact, restarted, broken, unreadable, reading]}
              problem: {type: string}
              entries: {type: integer}
              head: {type: string}
              last_entry: {type: integer}
              checked: {type: integer, description: When it was last verified from its start}
              original: {type: boolean, description: "It holds entries of Q Agent Board's"}
        missing: {type: array, items: {enum: [tokens, tasks, calls, waits]}, description: "What Q Agent Board's entries in the period cannot give"}
    Status:
      properties:
        version: {type: string}
        pid: {type: integer}
        url: {type: string}
        on_demand: {type: boolean}
        demo: {type: boolean}
        mode: {enum: [enforce, tighten, shadow]}
        preset: {enum: [careful, standard, follow]}
        routing: {type: string}
        halted: {type: boolean}
        prices_date: {type: string}
        eur_per_usd: {type: number}
        problems: {type: [array, "null"], items: {type: string}}
        working: {type: integer}
        pending: {type: integer}
        audit_entries: {type: integer}
        operator_connected: {type: boolean}
    Card:
      properties:
        sid: {type: string}
        id: {type: integer}
        order: {type: integer}
        host: {type: string}
        kind: {type: string}
        job: {type: string}
        col: {enum: [queued, capped, working, needs, review, done]}
        state: {enum: [working, waiting, idle, finished, capped, queued]}
        verdict: {enum: [null, ok, fail, stale]}
        last: {type: string, description: The current action}
        note: {type: string}
        model: {type: string}
        tokens: {type: integer}
        usage: {type: object, additionalProperties: {type: integer}}
        cost_eur: {type: number}
        estimated: {type: boolean, description: A price had to be assumed}
        simulated_tokens: {type: integer, description: "No model produced them, and they are in no other figure"}
        unit: {type: [string, "null"]}
        profile: {type: [string, "null"]}
        project: {type: string}
        branch: {type: string}
        parent_sid: {type: string}
        created_at: {type: number}
        last_activity: {type: number}
        elapsed: {type: number}
        pending: {type: integer}
        reqId: {type: [string, "null"], description: Its oldest pending request}
        in_terminal: {type: boolean}
        own: {type: boolean, description: "A person's own session"}
        hold: {enum: ["", paused, stopped]}
        held_by: {type: [object, "null"], description: The limit that holds it}
        unreviewed: {type: integer}
        review_note: {type: string}
        turn_started: {type: number}
        capped: {type: boolean, description: It is out of budget}
        parentId: {description: As an API client sent it}
        payloadHash: {type: [string, "null"], description: Of its oldest pending request}
        mut: &kept {description: "Kept for Q Agent Board's clients"}
        wt: *kept
        target: *kept
    Request:
      properties:
        req_id: {type: string}
        sid: {type: string}
        tool: {type: string}
        payload: {description: The whole input while it is pending}
        payload_hash: {type: string}
        summary: {type: string}
        detail: {type: string, description: "The command, path or address"}
        note: {type: string, description: "The agent's own words"}
        reason: {type: string, description: Why the gate asked}
        effects: {type: [array, "null"], items: {type: string}}
        destructive: {type: boolean}
        cwd: {type: string}
        grant: {type: object, description: What approving can also grant}
        evidence: {type: [array, "null"], items: {type: object}}
        created: {type: number}
        expires: {type: number}
        races_terminal: {type: boolean}
        risk:
          description: What tool.risk made of the call, if it was asked. In shadow it can come later.
          type: object
          required: [verdict, source, reason, elapsed_ms]
          properties:
            verdict: {enum: [allow, pass, ask, deny]}
            source: {type: string}
            reason: {type: string}
            probabilities: {type: object, additionalProperties: {type: number}}
            path:
              type: array
              items:
                type: object
                properties: {node: {type: string}, port: {type: string}, backend: {type: string}, model: {type: string}}
            trace_id: {type: string}
            elapsed_ms: {type: integer}
            pieces: {type: integer}
            shadow: {type: boolean}
        status: {enum: [pending, allow, deny, expired, withdrawn, terminal]}
        decided_by: {type: string}
        needs_two: {type: boolean, description: Two people must approve it}
        endorsed_by: {type: string, description: The first of two people who must approve}
        for_team: {type: boolean, description: "Only a team's server can approve it"}
        machine: {type: string, description: "On that server, the joined machine that it comes from"}
        answer_reason: {type: string}
        outcome: {enum: ["", unconfirmed, ran, refused, unknown]}
