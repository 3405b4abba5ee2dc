// The state of each chain that the figures come from.

/** @import { Capital, CapitalChain } from "../../capital.js" */
/** @import { IconName } from "../icons.js" */
import { el, showIf } from "../dom.js";
import { fullDate, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { measures, written } from "./measures.js";
import { createTable } from "./table.js";

const { money, count, share } = measures;
const words = say.capital;

/** @type {Record<CapitalChain["state"], [IconName, string]>} */
const LOOKS = {
  intact: ["done", "good"],
  restarted: ["needs", "warn"],
  broken: ["warning", "bad"],
  unreadable: ["warning", "bad"],
  reading: ["clock", "quiet"],
};

/** @param {number} time */
const dated = (time) => (time ? fullDate(time) : "—");

/** @param {CapitalChain} chain */
function cellsOf(chain) {
  const [symbol, tone] = LOOKS[chain.state] ?? LOOKS.reading;
  const verdict = el("span", "decision-verdict", icon(symbol), wordFor(words.states, chain.state));
  const known = chain.state !== "unreadable";
  return [
    el("span", {}, oneLine(chain.name, 120), el("small", {}, chain.original ? words.original : "")),
    el("span", { "data-tone": tone }, verdict, el("small", {}, oneLine(chain.problem))),
    written(money, known ? chain.cost_eur : null),
    known ? `${count.write(chain.human_allowed)} / ${count.write(chain.human_denied)}` : "—",
    written(share, chain.allow_share),
    written(share, chain.coverage),
    written(count, known ? chain.entries : null),
    el("span", {}, dated(chain.last_entry), el("small", {}, chain.checked ? words.checked(dated(chain.checked)) : "")),
    el("code", { title: chain.head }, chain.head.slice(0, 12) || "—"),
  ];
}

export function createChains() {
  const table = createTable(words.chains);
  const heading = el("header", {}, el("h3", {}, words.chains), el("p", {}, words.chainsMean));
  const node = el("section", "chart chains", heading, table.node);
  return {
    node,
    /** @param {Capital} capital */
    show({ chains }) {
      showIf(node, chains.length);
      table.show(words.chainHeadings, chains.map(cellsOf));
    },
  };
}
