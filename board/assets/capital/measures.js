// How each kind of figure is written, and how an axis of it is divided.

/** @import { Measure } from "../../capital.js" */
import { compact, duration, euros, whole } from "../format.js";
import { language, say } from "../strings.js";

/** @param {Intl.NumberFormatOptions} options */
const numbers = (options) => new Intl.NumberFormat(language, options).format;
const cents = numbers({ style: "currency", currency: "EUR", maximumSignificantDigits: 2 });
const roundEuros = numbers({ style: "currency", currency: "EUR", notation: "compact", maximumSignificantDigits: 3 });
const percent = numbers({ style: "percent", maximumFractionDigits: 1 });

/** @param {number} amount */
const money = (amount) => (amount > 0 && amount < 0.01 ? cents : euros)(amount);

/** Rounding never makes some into none, or most into all. @param {number} part */
function share(part) {
  if (part > 0 && part < 0.001) return `<${percent(0.001)}`;
  return part > 0.999 && part < 1 ? `>${percent(0.999)}` : percent(part);
}

/** @param {number} seconds */
function time(seconds) {
  if (seconds > 0 && seconds < 1) return `<${say.seconds(1)}`;
  const rest = Math.floor(seconds % 60);
  return seconds > 60 && seconds < 3600 && rest ? `${duration(seconds)} ${say.seconds(rest)}` : duration(seconds);
}

/** The first of 1, 2, 5, 10, 20… that is at least least. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
}

const CLOCK_STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const DIVISIONS = 4;

/** @satisfies {Record<string, Measure>} */
export const measures = {
  money: {
    write: money,
    tick: (amount, step) => (step < 1 ? money : roundEuros)(amount),
    step: (least) => roundStep(least || 0.01),
  },
  count: { write: whole, tick: (n) => compact(n), step: (least) => roundStep(Math.max(least, 1)) },
  share: { write: share, tick: share, step: () => 1 / DIVISIONS, top: 1 },
  time: {
    write: time,
    tick: time,
    step: (least) => CLOCK_STEPS.find((step) => step >= least) ?? 3600 * roundStep(Math.max(least / 3600, 1)),
  },
};

/** An axis from zero that holds largest. Places on it are percentages. @param {Measure} measure @param {number} largest */
export function axisFor(measure, largest) {
  const step = measure.step(largest / DIVISIONS);
  const count = Math.max(1, Math.ceil((measure.top ?? largest) / step));
  return {
    place: (/** @type {number} */ value) => (100 * value) / (count * step),
    ticks: Array.from({ length: count + 1 }, (_, i) => ({
      at: (100 * i) / count,
      label: measure.tick(i * step, step),
    })),
  };
}

/** A figure that has no value is never written as zero. @param {Measure} measure @param {number | null} value */
export const written = (measure, value) => (value === null ? "—" : measure.write(value));

const shortDay = new Intl.DateTimeFormat(language, { month: "short", day: "numeric", timeZone: "UTC" });
const longDay = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeZone: "UTC" });
export const DAY_MS = 86_400_000;

/** @param {number} from @param {number} to both in milliseconds */
export const dayRange = (from, to) => longDay.formatRange(from, to);

/** @param {number} day in milliseconds @param {boolean} withYear */
export const dayName = (day, withYear) => (withYear ? longDay : shortDay).format(day);
