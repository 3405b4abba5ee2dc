import { counted, quoting } from "./language.js";

export const flows = {
  risk: "Risk check",
  verdicts: { allow: "No objection", pass: "No opinion", ask: "Ask", deny: "Deny" },
  risks: {
    destructive: "Loses data",
    exfiltration: "Sends data out",
    privilege: "Takes privileges",
    secret_exposure: "Exposes a secret",
  },
  shadow: "In shadow, so not enforced",
  pieces: counted("the worst of # piece", "the worst of # pieces"),
  millis: quoting("# ms"),
  path: "Path through the flow",

  decisions: "Decisions",
  decisionsDetail: "The latest runs of flows and capabilities, and the path that each took. No input is kept.",
  none: "No flow has run since the broker started",
  noneDetail: "With a backend and `risk` in `config.json`, a model rates calls too. `agentboard flow list` shows the flows.",
  failed: "Failed",
};
