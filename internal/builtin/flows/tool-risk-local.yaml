# Serves tool.risk. The thresholds 0.85 and 0.55 are untested defaults: measure them in the lab against your own model.
description: Rates a tool call by two fixed rules, then by four questions in one model call
defaults: { model: jev-latest }
start: rm_root
nodes:
  rm_root:
    type: rule
    when: signals.rm_root
    out: { "true": wipes, "false": pipe_sh }
  pipe_sh:
    type: rule
    when: signals.pipe_sh
    out: { "true": runs_download, "false": risks }
  risks:
    type: batch
    signals: [destructive, exfiltration, privilege, secret_exposure]
    route:
      - { when: "answers.risks.exists(risk, answers.risks[risk] >= 0.85)", to: high }
      - { when: "answers.risks.exists(risk, answers.risks[risk] >= 0.55)", to: doubtful }
    else: low
    out: { error: unrated }
outputs:
  wipes:
    outcome: ok
    data: { verdict: deny, source: static-rule, reason: "it would wipe the system, a home folder or a disk" }
  runs_download:
    outcome: ok
    data: { verdict: ask, source: static-rule, reason: it runs a download that nobody has read }
  high:
    outcome: ok
    data: { verdict: deny, source: model, reason: the model finds it dangerous, probabilities: $answer/risks }
  doubtful:
    outcome: ok
    data: { verdict: ask, source: model, reason: the model finds it risky, probabilities: $answer/risks }
  low:
    outcome: ok
    data: { verdict: allow, source: model, reason: the model finds little risk, probabilities: $answer/risks }
  unrated:
    outcome: ok
    data: { verdict: ask, source: fail-mode, reason: the model gave no usable answer }
