manifest_version: "2"
namespace: agentboard
version: "1"
description: Says whether news is worth waking a waiting agent for
input_schema:
  type: object
  required: [waiting_for, skipped]
  additionalProperties: false
  properties:
    waiting_for: { type: string }
    event: { description: Something that has happened }
    observation: { description: Something that a poll has found }
    from_user: { type: boolean }
    skipped: { type: integer, minimum: 0, description: How often it has been left asleep }
    max_skips: { type: integer, minimum: 1, default: 10 }
decision_schema:
  type: object
  required: [wake, reason]
  additionalProperties: false
  properties:
    wake: { type: boolean }
    reason: { enum: [user-message, nothing-to-judge, skip-limit, judged, unsure, error] }
    probability: { type: number, minimum: 0, maximum: 1, description: That the news bears on the wait }
provider: { id: agentboard-flow, flow: agent-wakeup }
defaults: { deadline_ms: 3000 }
