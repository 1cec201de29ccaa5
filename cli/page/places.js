// SPDX-License-Identifier: GPL-2.0-or-later
// Where the reader was at each step of the history, so that Back returns to it. The browser does
// that only for the window, which never scrolls here.
import { element } from "./dom.js";
import { growTo } from "./tables.js";

const SCROLLERS = ["content", "callers", "view"];

/** @type {Map<number, {rowCounts: number[], tops: number[], focused: number}>} */
const places = new Map();
/** The step whose view is on the screen, or 0. */
let shownStep = 0;

function bodies() {
  return [...element("content").querySelectorAll("tbody")];
}

function links() {
  return [...element("content").querySelectorAll("a")];
}

/** Comes before the view of another step replaces this one. */
export function leavePlace() {
  places.set(shownStep, {
    rowCounts: bodies().map((body) => body.childElementCount),
    tops: SCROLLERS.map((id) => (element(id) ? element(id).scrollTop : 0)),
    focused: links().findIndex((link) => link === document.activeElement),
  });
  shownStep = 0;
}

/** Comes once the view is there. Returns whether the reader has been at this step before. */
export function returnToPlace() {
  if (!history.state) history.replaceState(1 + Math.random(), "");
  shownStep = history.state;
  const place = places.get(shownStep);
  if (!place) return false;
  bodies().forEach((body, i) => growTo(body, place.rowCounts[i]));
  SCROLLERS.forEach((id, i) => element(id) && (element(id).scrollTop = place.tops[i]));
  const focused = links()[place.focused];
  if (focused) focused.focus({ preventScroll: true });
  return true;
}
