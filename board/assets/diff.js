// Comparing two versions of a file, line by line.

/** Past this many pairs of lines, the part that differs is shown as removed and added whole. */
const MAX_PAIRS = 4_000_000;

/** Returns a unified diff whose one hunk holds every line of both. @param {string} before @param {string} after */
export function wholeDiff(before, after) {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return [
    `@@ -${Math.min(old.length, 1)},${old.length} +${Math.min(fresh.length, 1)},${fresh.length} @@`,
    ...signed(" ", old.slice(0, head)),
    ...align(old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)),
    ...signed(" ", old.slice(old.length - tail)),
  ].join("\n");
}

/** @param {string} text */
function linesOf(text) {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

/** @param {string} sign @param {string[]} lines */
function signed(sign, lines) {
  return lines.map((line) => sign + line);
}

/** Keeps a longest common subsequence. @param {string[]} old @param {string[]} fresh */
function align(old, fresh) {
  if (old.length * fresh.length > MAX_PAIRS) return [...signed("-", old), ...signed("+", fresh)];
  const width = fresh.length + 1;
  const table = new Uint16Array((old.length + 1) * width);
  const common = (/** @type {number} */ i, /** @type {number} */ j) => table[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = fresh.length - 1; j >= 0; j--) {
      table[i * width + j] =
        old[i] === fresh[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  const lines = [];
  let [i, j] = [0, 0];
  while (i < old.length && j < fresh.length) {
    if (old[i] === fresh[j]) {
      lines.push(` ${old[i++]}`);
      j++;
    } else lines.push(common(i + 1, j) >= common(i, j + 1) ? `-${old[i++]}` : `+${fresh[j++]}`);
  }
  return [...lines, ...signed("-", old.slice(i)), ...signed("+", fresh.slice(j))];
}
