// The projects that have files of their own, and trusting those files.

/** @import { Destination, Row } from "../../page.js" */
/** @import { Evidence, Project } from "../../types.js" */
import { api } from "../api.js";
import { wholeDiff } from "../diff.js";
import { button, el, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { folderName, wordFor } from "../format.js";
import { refreshProjects } from "../standing.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { confirmFirst, report } from "./dialogs.js";
import { evidenceBlock } from "./evidence.js";
import { FACT_LIMIT, fixedFact } from "./fact.js";
import { createListing } from "./listing.js";
import { showReview } from "./review.js";

/** @returns {Destination} */
export function createProjects() {
  const { projects: title, projectsDetail: detail, noProjects: none, noProjectsDetail: noneDetail } = say;
  const words = { title, detail, none, noneDetail, symbol: /** @type {const} */ ("folder") };
  const listing = createListing(words, (project) => project.folder, createRow, refreshProjects);
  return {
    name: "projects",
    title,
    liveOnly: true,
    needs: "administer",
    parts: [{ node: listing.node, render: () => listing.show(state.projects) }],
    opened: refreshProjects,
    badge() {
      const count = state.projects.items?.filter((project) => project.waiting).length ?? 0;
      return { count, means: say.awaitTrust(count) };
    },
  };
}

/** @param {Project} project */
const dirOf = ({ folder }) => folder.slice(0, folder.lastIndexOf("/")) || "/";

/** @param {Project} project */
const pathNode = ({ folder }) => el("p", "entry-path mono", oneLine(folder, FACT_LIMIT));

/** @param {Project} project */
const problemNodes = ({ problems }) => (problems ?? []).map((text) => el("p", "problem", oneLine(text, FACT_LIMIT)));

/** @param {Project} first @returns {Row<Project>} */
function createRow(first) {
  let current = first;
  const [standing, meaning, problems] = [el("span"), el("p", "entry-note"), el("div")];
  const reviewButton = button({ class: "button", name: "review" }, () => review(current), say.review);
  const revokeButton = button({ class: "button", name: "distrust" }, () => distrust(current), say.distrust);
  const name = el("p", "entry-facts", el("b", {}, folderName(dirOf(first))), standing);
  const text = el("div", "entry-text", name, pathNode(first), meaning, problems);
  return {
    node: el("li", "entry project", text, el("div", "entry-actions", reviewButton, revokeButton)),
    update: whenChanged((project) => {
      current = project;
      const untrusted = project.state === "untrusted";
      const harmless = untrusted && !project.waiting && !project.problems?.length;
      setText(standing, wordFor(say.trustState, project.state));
      setAttr(standing, "class", project.waiting ? "chip chip-warn" : "chip");
      setText(meaning, harmless ? say.nothingToTrust : wordFor(say.trustDetail, project.state));
      problems.replaceChildren(...problemNodes(project));
      showIf(revokeButton, !untrusted);
    }),
  };
}

/** The hash that is sent is that of the files on screen, so the broker refuses if they change meanwhile. @param {Project} project */
function review(project) {
  const dir = dirOf(project);
  const trusted = project.state === "trusted";
  const trust = () => api.trust(dir, project.hash).then(() => say.trusted(folderName(dir)));
  showReview({
    title: trusted ? say.filesTitle : say.trustTitle,
    className: "trust",
    text: [
      el("p", {}, trusted ? say.trustDetail.trusted : say.trustMeans),
      el("dl", "facts", fixedFact(say.folder, project.folder, "mono")),
      ...problemNodes(project),
      el("div", "evidence", ...filesOf(project).map((file) => evidenceBlock(file))),
    ],
    label: trusted ? undefined : [new Text(say.trust)],
    obstacle: () => (project.problems?.length ? say.mendFirst : ""),
    act: () => report(trust().finally(refreshProjects)),
  });
}

/** @param {Project} project */
function distrust(project) {
  const dir = dirOf(project);
  const revoke = () => api.distrust(dir).then(() => say.distrusted(folderName(dir)));
  confirmFirst(say.distrustAsk, () => revoke().finally(refreshProjects), el("div", "subject", pathNode(project)));
}

/** Every file in full, with what has changed since it was trusted. @param {Project} project @returns {Evidence[]} */
function filesOf({ state: standing, files, trusted_files: trusted }) {
  return Object.keys({ ...trusted, ...files })
    .sort()
    .map((name) => {
      const [before, after] = [trusted?.[name], files?.[name]];
      if (standing !== "changed") return { kind: "text", label: name, text: after ?? "" };
      if (before === after) return { kind: "text", label: `${name} (${say.file.same})`, text: after ?? "" };
      const remark = before === undefined ? say.file.added : after === undefined ? say.file.removed : "";
      return { kind: "diff", label: remark ? `${name} (${remark})` : name, text: wholeDiff(before ?? "", after ?? "") };
    });
}
