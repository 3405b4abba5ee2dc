// The capital views: what the agents cost and what they asked of people, in this deployment or in a folder of them.

/** @import { Capital } from "../../capital.js" */
/** @import { Destination } from "../../page.js" */
import { api, explain } from "../api.js";
import { createChains } from "../capital/chains.js";
import { CHARTS, createChart } from "../capital/charts.js";
import { textures } from "../capital/marks.js";
import { dayRange, measures } from "../capital/measures.js";
import { createDefinitions, createTiles, isActive } from "../capital/tiles.js";
import { button, el, setAttr, setText, showIf, whenChanged, withCode } from "../dom.js";
import { setInAddress } from "../filter.js";
import { dotted } from "../format.js";
import { icon } from "../icons.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { leaveOnEscape } from "./search-field.js";

const NAME = "capital";
const PERIODS = [7, 30, 90, 365, 0];
const USUAL_PERIOD = "30";
const REFRESH_MS = 5000;
const words = say.capital;

/** @returns {Destination} */
export function createCapital() {
  const address = new URLSearchParams(location.search);
  let scope = address.get("scope") === "fleet" ? "fleet" : "local";
  let [latest, due, here] = [0, 0, false];

  const scopes = Object.entries(words.scopes).map(([name, label]) => button({ name }, () => choose(name), label));
  const options = PERIODS.map((n) => el("option", { value: String(n) }, n ? words.lastDays(n) : words.allTime));
  const period = el("select", { class: "choice", name: "days", "aria-label": words.period }, ...options);
  period.value = PERIODS.map(String).find((n) => n === address.get("days")) ?? USUAL_PERIOD;
  period.addEventListener("change", () => choose(scope));
  period.addEventListener("keydown", leaveOnEscape);
  const [range, why] = [el("span", "capital-range"), el("span")];
  const simulated = el("span", "chip chip-accent", words.simulated);
  const switcher = el("div", { class: "switcher", role: "group", "aria-label": words.scope }, ...scopes);
  const failure = el("p", { class: "listing-failure", role: "alert" }, why, button("button", load, say.retry));
  const loading = el("p", { class: "records-note", role: "status" }, words.loading);
  const report = createReport();
  const node = el(
    "section",
    { class: "capital", "aria-label": words.title },
    el("h2", "unseen", words.title),
    el("div", "toolbar", switcher, period, range, simulated),
    el("div", "capital-page", failure, loading, report.node, textures()),
  );

  /** Figures are never left on screen under another choice's name. @param {string} chosen */
  function choose(chosen) {
    scope = chosen;
    clear();
    keepInAddress();
    load();
  }

  function clear() {
    latest++;
    due = 0;
    for (const each of scopes) setAttr(each, "aria-pressed", each.name === scope);
    for (const part of [report.node, failure]) showIf(part, false);
    showIf(loading, true);
    setText(range, "");
  }

  function keepInAddress() {
    const days = here && period.value !== USUAL_PERIOD ? period.value : "";
    setInAddress({ view: here ? NAME : "", scope: here && scope === "fleet" ? scope : "", days });
  }

  /** Only the answer to the latest fetch counts. */
  async function load() {
    const turn = ++latest;
    due = Infinity;
    const reply = await api.capital(scope, period.value).catch(explain);
    if (turn !== latest) return;
    const failed = typeof reply === "string";
    due = performance.now() + (failed || reply.progress === 1 ? REFRESH_MS : 0);
    showIf(loading, false);
    showIf(failure, failed);
    if (failed) return setText(why, words.failed(reply));
    const days = `${dayRange(Date.parse(reply.from), Date.parse(reply.to))} (UTC)`;
    setText(range, dotted(days, reply.step_days > 1 && words.step(reply.step_days)));
    report.show(reply);
  }

  const relink = whenChanged((/** @type {boolean} */ signedOut) => {
    clear();
    if (signedOut) report.forget();
  });

  function render() {
    relink(state.link === "signed-out");
    if (here !== (state.view === NAME)) {
      here = !here;
      keepInAddress();
    }
    showIf(simulated, state.status?.demo);
    if (state.file) setText(loading, words.needsBroker);
    else if (here && state.link === "live" && performance.now() >= due && state.pane === "view") load();
  }

  const opened = () => void (due = 0);
  return { name: NAME, title: words.title, liveOnly: true, needs: "oversee", parts: [{ node, render }], opened };
}

/** Everything under the toolbar. */
function createReport() {
  const node = el("div", "report");
  /** @type {ReturnType<typeof fill> | null} */
  let show = null;
  return {
    node,
    /** @param {Capital} capital */
    show(capital) {
      showIf(node, true);
      (show ??= fill(node))(capital);
    },
    forget() {
      node.replaceChildren();
      show = null;
    },
  };
}

/** @param {HTMLElement} node */
function fill(node) {
  const notes = el("div", { class: "caveats", role: "status" });
  const empty = el("div", "empty");
  const [tiles, charts, chains] = [createTiles(), CHARTS.map(createChart), createChains()];
  const figures = el("div", "report", tiles.node, el("div", "charts", ...charts.map((chart) => chart.node)));
  const definitions = createDefinitions();
  node.append(notes, empty, figures, chains.node, definitions);

  const showNotes = whenChanged((/** @type {string[]} */ ...texts) => {
    const lines = texts.map((text, i) =>
      el("p", { "data-tone": i ? "bad" : "accent" }, icon(i ? "warning" : "clock"), text),
    );
    notes.replaceChildren(...lines.filter((line) => line.textContent));
  });
  const showEmpty = whenChanged(
    (/** @type {string} */ title, /** @type {string} */ detail, /** @type {string} */ path) =>
      empty.replaceChildren(
        icon("folder"),
        el("h3", {}, title),
        el("p", {}, ...withCode(detail)),
        el("p", "mono", path),
      ),
  );

  return (/** @type {Capital} */ capital) => {
    const { progress, problem, scope, folder } = capital;
    const active = isActive(capital.totals);
    const bad = capital.chains.filter((chain) => chain.state === "broken" || chain.state === "unreadable");
    showNotes(
      progress < 1 ? words.reading(measures.share.write(Math.floor(progress * 100) / 100)) : "",
      problem && words.folderProblem(oneLine(problem)),
      bad.length ? `${words.badChains(bad.length)} ${oneLine(bad.map(({ name }) => name).join(", "))}` : "",
    );
    const chainless = scope === "fleet" && !capital.chains.length;
    const { title, detail } = words.empty[chainless ? (folder ? "folder" : "setting") : "period"];
    showEmpty(title, detail, chainless ? oneLine(folder) : "");
    showIf(empty, !active && progress === 1 && !problem);
    showIf(figures, active);
    showIf(definitions, !chainless);
    for (const part of [tiles, ...charts, chains]) part.show(capital);
  };
}
