// Moving the focus from card to card with the arrow keys.

const CARD = ".card-open";

/** @param {HTMLElement} grid */
export function moveAmongCards(grid) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!key.startsWith("Arrow") || event.altKey || event.metaKey || !(target instanceof HTMLElement)) return;
    // The view itself has the focus when the operator has just gone to it.
    if (!grid.contains(target) && !(target.matches(".destination") && target.contains(grid))) return;
    event.preventDefault();
    const from = target.closest(".card")?.querySelector(CARD);
    const to = from ? neighbour(grid, from, key) : grid.querySelector(CARD);
    if (to instanceof HTMLElement) to.focus();
    to?.closest(".card")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

/** @param {HTMLElement} grid @param {Element} from @param {string} key */
function neighbour(grid, from, key) {
  const step = key === "ArrowDown" || key === "ArrowRight" ? 1 : -1;
  const column = from.closest("[data-column]");
  if (!column?.parentElement) return null;
  if (key === "ArrowDown" || key === "ArrowUp") {
    const cards = [...grid.querySelectorAll(`[data-column=${column.getAttribute("data-column")}] ${CARD}`)];
    return cards[cards.indexOf(from) + step];
  }
  const columns = [...column.parentElement.querySelectorAll(`[data-column]:has(${CARD})`)];
  const beside = [...(columns[columns.indexOf(column) + step]?.querySelectorAll(CARD) ?? [])];
  const distance = (/** @type {Element} */ card) =>
    Math.abs(card.getBoundingClientRect().y - from.getBoundingClientRect().y);
  return beside.sort((a, b) => distance(a) - distance(b))[0];
}
