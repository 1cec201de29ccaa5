// SPDX-License-Identifier: GPL-2.0-or-later
// All that the page shows is decided by its address, so links, Back and bookmarks need nothing more.
import { data, functions, shortPath } from "./data.js";

const DEFAULTS = {
  view: data.firstView,
  fn: "", // Functions go by their keys, which hold in the page of another run too.
  event: data.metrics[0].name,
  process: "",
  part: "",
  thread: "",
  hide: data.hiding.isOn ? "1" : "0",
  search: "",
  sort: "",
  focus: "", // The function at the root of a flame graph.
  zoom: "", // The functions from there to the zoomed frame, with dots between them.
  widths: "",
  line: "", // FILE:NUMBER, or RUN.ADDRESS for an instruction.
};

const IDS = new Map(functions.map(({ key }, id) => [key, id]));

/** @typedef {typeof DEFAULTS} Address */

/** @returns {Address} */
export function readAddress() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

/** @param {Partial<Address>} changes */
export function linkTo(changes) {
  const entries = Object.entries({ ...readAddress(), line: "", ...changes });
  const defaults = new Map(Object.entries(DEFAULTS));
  return `#${new URLSearchParams(entries.filter(([key, value]) => value !== defaults.get(key)))}`;
}

/** @param {Partial<Address>} changes */
export function goTo(changes) {
  location.hash = linkTo(changes);
}

/**
 * The changes that choose a function. What was joined or zoomed for another no longer applies.
 * @param {number} id
 */
export function choosing(id) {
  return { fn: functions[id].key, focus: "", zoom: "", sort: "" };
}

/**
 * The function that a field of the address names, or -1.
 * @param {string} field
 */
export function functionIn(field) {
  const id = IDS.get(field);
  return id === undefined ? -1 : id;
}

/** @param {number} file @param {number} number */
export function lineField(file, number) {
  return `${shortPath(data.paths[file])}:${number}`;
}
