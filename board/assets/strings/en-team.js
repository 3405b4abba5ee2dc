import { counted, pairing, quoting } from "./language.js";

export const team = {
  signInTitle: "Sign in to your team's board",
  signInDetail: "Paste your own token, which the server's administrator makes with `agentboard token create`, or a link from `agentboard board`.",
  pasteToken: "Token or sign-in link",
  notAPerson: "That token is an agent's or a worker's. Sign in with an operator's or a viewer's.",
  tokenEnded: quoting("You were signed out: the token of # was revoked or has expired. Sign in again, or ask the administrator for a new one."),
  signedInAs: quoting("Signed in as #"),
  administrator: "administrator",
  kinds: { operator: "operator", viewer: "viewer" },

  viewing: "You are a viewer, so an operator answers this.",
  onlyViews: "You are signed in as a viewer, who can change nothing.",
  onlyUnits: quoting("That concerns every unit, and your token is limited to #."),
  notAdministrator: "That is only for the server's administrator.",

  awaits: {
    team: {
      mark: "Waits for the team",
      short: "Team",
      detail: "An operator of the team's server must approve it. Here it can only be denied.",
      hint: "Only the team's board can approve this.",
    },
    first: {
      mark: "0 of 2 approvals",
      short: "0 of 2",
      detail: "Two people must approve this. One can deny it.",
      hint: "Yours would be the first of two approvals.",
    },
    second: {
      mark: "1 of 2 approvals",
      short: "1 of 2",
      detail: quoting("# gave the first. It waits for a second person."),
      hint: "Yours is the second approval, and lets it run.",
    },
    other: { detail: "You gave the first. It waits for a second person.", hint: "It waits for a second person." },
    unnamed: "To approve this, sign in with a named token.",
  },
  firstApprovals: counted("# request has your approval, and waits for a second person.", "# requests have your approval, and wait for a second person."),
  notYours: counted("# request was left waiting, since you cannot approve it.", "# requests were left waiting, since you cannot approve them."),
  by: quoting("by #"),
  byBoth: pairing("by #1 and #2"),
  firstBy: quoting("first approval by #"),

  noGrant: "Grants are made on the request's own machine.",
  machine: "Machine",
  machines: {
    title: "Machines",
    detail: "Those that have joined this server. Each judges its own calls, under the team's policy.",
    none: "No machine has joined",
    noneDetail: "Give one an agent's token, and run `agentboard join` there.",
    linked: "Linked",
    silent: "Silent",
    heard: quoting("Last heard #"),
    entries: counted("Log up to entry #", "Log up to entry #"),
  },
  uplink: {
    up: "Team: linked",
    down: "Team: not linked",
    upDetail: pairing("Linked to #1 as #2."),
    downDetail: pairing("#2 cannot reach the team's server, #1. The team's last policy stays in force."),
    cause: quoting("Cause: #"),
    backlog: counted("# update waits to be sent.", "# updates wait to be sent."),
  },
};
