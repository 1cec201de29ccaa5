// SPDX-License-Identifier: GPL-2.0-or-later
// The keyboard. Every key works wherever the focus is, unless that is in a field.
import { goTo, readAddress } from "./address.js";
import { element, isForOthers } from "./dom.js";
import { flame } from "./flame_views.js";
import { switchTheme } from "./header.js";
import { VIEWS, currentView, opening } from "./views.js";

const LINE_STEP = 40;
const PAGE_SHARE = 0.9;

function scroller() {
  return element(element("view").hidden ? "content" : "view");
}

/** @param {number} pages */
function scrollPages(pages) {
  scroller().scrollTop += pages * PAGE_SHARE * scroller().clientHeight;
}

/** @param {number} step */
function moveDown(step) {
  if (currentView().isListing) {
    scroller().scrollTop += step * LINE_STEP;
    return;
  }
  const links = [...element("content").querySelectorAll("a")].filter((link) => link.matches(".function"));
  const next = links[links.findIndex((link) => link === document.activeElement) + step];
  if (next) next.focus();
}

/** @param {string} id */
function chooseNext(id) {
  const choice = /** @type {HTMLSelectElement} */ (element(id));
  goTo({ [id]: choice.options[(choice.selectedIndex + 1) % choice.length].value });
}

/** @type {Record<string, (event: {shiftKey: boolean}) => void>} */
const KEYS = {
  "/": () => element("search").focus(),
  "?": () => (element("help").hidden = !element("help").hidden),
  e: () => chooseNext("event"),
  h: () => element("hide").click(),
  t: switchTheme,
  ArrowDown: () => moveDown(1),
  ArrowUp: () => moveDown(-1),
  PageDown: () => scrollPages(1),
  PageUp: () => scrollPages(-1),
  " ": ({ shiftKey }) => scrollPages(shiftKey ? -1 : 1),
  Home: () => (scroller().scrollTop = 0),
  End: () => (scroller().scrollTop = scroller().scrollHeight),
  Escape: () => goTo(readAddress().zoom ? { zoom: "" } : { search: "", focus: "" }),
  ...Object.fromEntries(VIEWS.map(({ name }, index) => [index + 1, () => goTo(opening(name))])),
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { key, target } = event;
  const pressesControl = key === " " && target instanceof Element && target.matches("input, button, summary");
  if (target === element("search") && ["Enter", "ArrowDown"].includes(key)) {
    element("search").blur();
    if (element("view").hidden) moveDown(1);
  } else if (isForOthers(event) || pressesControl) {
    return;
  } else if (element("view").hidden || !flame.press(key)) {
    if (!(key in KEYS)) return;
    KEYS[key](event);
  }
  event.preventDefault();
}

export function setUpKeys() {
  element("keys").addEventListener("click", KEYS["?"]);
  addEventListener("keydown", handleKey);
}
