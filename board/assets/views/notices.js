// Banners for what is wrong now, and toasts for what has just happened. Neither moves the inbox's buttons.

/** @import { Toast, View } from "../../types.js" */
import { button, el, keyedList, withCode } from "../dom.js";
import { icon } from "../icons.js";
import { dismiss, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";

/** @returns {View} */
export function createBanners() {
  const node = el("div", { class: "banners", role: "alert" });
  const show = keyedList(node, String, (/** @type {string} */ text) => {
    const lost = text === say.lost;
    const words = el("span", {}, ...(lost ? withCode(text) : [oneLine(text, 2000)]));
    return { node: el("p", lost ? "banner banner-lost" : "banner", icon("warning"), words), update() {} };
  });
  return {
    node,
    render: () => show([...(state.link === "lost" ? [say.lost] : []), ...(state.status?.problems ?? [])]),
  };
}

/** @returns {View} */
export function createToasts() {
  const node = el("div", { class: "toasts", role: "log" });
  const show = keyedList(node, (toast) => toast, createToast);
  return { node, render: () => show(state.toasts) };
}

/** @param {Toast} toast */
function createToast(toast) {
  const close = button({ class: "quiet", "aria-label": say.dismiss }, () => dismiss(toast), icon("close"));
  return {
    node: el("p", toast.urgent ? "toast toast-urgent" : "toast", el("span", {}, toast.text), close),
    update() {},
  };
}
