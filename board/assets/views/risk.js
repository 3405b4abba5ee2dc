// What a flow made of something: its probabilities, and the path that it took.

/** @import { Risk, Step } from "../../types.js" */
import { el, showIf, whenChanged } from "../dom.js";
import { dotted, whole, wordFor } from "../format.js";
import { language, say } from "../strings.js";
import { oneLine } from "../text.js";
import { fact } from "./fact.js";

const twoPlaces = new Intl.NumberFormat(language, { minimumFractionDigits: 2, maximumFractionDigits: 3 }).format;

/** @type {Record<string, string>} */
const CHIPS = { deny: "chip chip-bad", ask: "chip chip-warn" };

/** The risk check's line among a request's facts. */
export function createRiskFact() {
  const line = fact(say.flows.risk, "risk");
  return {
    node: line.node,
    show: whenChanged((/** @type {Risk | undefined} */ risk) => {
      showIf(line.node, risk);
      line.value.replaceChildren(...(risk ? describe(risk) : []));
    }),
  };
}

/** @param {Risk} risk */
function describe({ verdict, reason, probabilities = {}, path = [], elapsed_ms: elapsed, pieces, shadow }) {
  const rated = Object.keys(probabilities).length > 0;
  const remarks = dotted(
    shadow && say.flows.shadow,
    !rated && oneLine(reason),
    pieces && say.flows.pieces(pieces),
    say.flows.millis(whole(elapsed)),
  );
  return [el("p", "risk-verdict", verdictChip(verdict), remarks), ...(rated ? [bars(probabilities)] : []), pathNode(path)];
}

/** @param {string} verdict */
export function verdictChip(verdict) {
  return el("span", CHIPS[verdict] ?? "chip", wordFor(say.flows.verdicts, verdict));
}

/** The likeliest first. @param {Record<string, number>} probabilities */
function bars(probabilities) {
  const ranked = Object.entries(probabilities).sort(([, a], [, b]) => b - a);
  return el(
    "ul",
    "probabilities",
    ...ranked.map(([name, p]) => {
      const label = wordFor(say.flows.risks, name);
      return el("li", {}, el("span", "clip", label), el("meter", { value: String(p), "aria-label": label }), twoPlaces(p));
    }),
  );
}

/** Each node, and the port that it was left by. @param {Step[]} path */
export function pathNode(path) {
  return el(
    "ol",
    { class: "path", "aria-label": say.flows.path },
    ...path.map(({ node, port, backend = "-", model = "" }) => {
      const asked = backend !== "-" && oneLine(dotted(backend, model));
      const step = el("span", "path-step", oneLine(node), ": ", el("b", {}, oneLine(port)));
      if (asked) step.append(" ", el("span", "path-model", asked));
      return el("li", { "data-failed": port === "error" ? "true" : "" }, step);
    }),
  );
}

/** A step's answer in a few words. @param {unknown} answer @returns {string} */
export function answerText(answer) {
  if (typeof answer === "number") return twoPlaces(answer);
  if (typeof answer === "string") return oneLine(answer);
  const members = Object.entries(typeof answer === "object" ? (answer ?? {}) : {});
  return dotted(...members.map(([name, value]) => unbroken(`${wordFor(say.flows.risks, name)} ${answerText(value)}`)));
}

/** A line must not break between a short label and its figure. @param {string} text */
function unbroken(text) {
  return text.length > 40 ? text : text.replaceAll(" ", "\u00a0");
}
