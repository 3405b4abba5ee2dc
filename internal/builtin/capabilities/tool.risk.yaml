manifest_version: "2"
namespace: agentboard
version: "1"
description: Says whether a tool call should be allowed, put to a person or denied
input_schema:
  type: object
  required: [tool_name, tool_input]
  additionalProperties: false
  properties:
    tool_name: { type: string }
    tool_input: { description: "The tool's arguments. A shell's command is in `command`." }
    cwd: { type: string }
    session_id: { type: string }
    tool_use_id: { type: string }
    transcript_path: { type: string }
decision_schema:
  type: object
  required: [verdict, reason, source]
  properties:
    verdict: { enum: [allow, ask, deny] }
    reason: { type: string }
    source: { type: string, description: "static-rule, model or fail-mode" }
    probabilities: { type: object, description: "From 0 to 1, by risk" }
provider: { id: agentboard-flow, flow: tool-risk-local }
defaults: { deadline_ms: 5000 }
