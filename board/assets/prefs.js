// What this browser remembers. Where storage is blocked, it is remembered until the page closes.

/** @typedef {"token" | "language" | "theme" | "shortcuts" | "notifications" | "sound" | "compact"} Pref */

const PREFIX = "agentboard.";

/** @type {Map<Pref, string>} */
const unsaved = new Map();

/** @param {Pref} name */
export function pref(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "";
  } catch {
    return "";
  }
}

/** @param {Pref} name @param {string} value */
export function setPref(name, value) {
  try {
    if (value) localStorage.setItem(PREFIX + name, value);
    else localStorage.removeItem(PREFIX + name);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** Reports changes that other tabs make. @param {Pref} name @param {() => void} changed */
export function watchPref(name, changed) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key === PREFIX + name) changed();
  });
}
