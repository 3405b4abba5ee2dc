manifest_version: "2"
namespace: agentboard
version: "1"
description: Says whether an agent has shown enough to stop
input_schema:
  type: object
  required: [task, blocked]
  additionalProperties: false
  properties:
    task: { type: string }
    claim: { type: string, description: What the agent says it has done }
    evidence: { description: "Changes, commands and their output" }
    tests_passed: { type: boolean }
    files_changed: { type: integer, minimum: 0 }
    blocked: { type: integer, minimum: 0, description: How often it has been sent back to this task }
    max_blocks: { type: integer, minimum: 1, default: 3 }
decision_schema:
  type: object
  required: [stop, reason]
  additionalProperties: false
  properties:
    stop: { type: boolean }
    reason: { enum: [block-limit, no-changes, tests-failed, unverified, unsure, verified, error] }
    probability: { type: number, minimum: 0, maximum: 1, description: That the task is complete }
provider: { id: agentboard-flow, flow: agent-stop }
defaults: { deadline_ms: 3000 }
