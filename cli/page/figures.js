// SPDX-License-Identifier: GPL-2.0-or-later
// Numbers as text, and the columns of a table that show a cost or a number of calls.
import { choosing, linkTo } from "./address.js";
import { atLeastZero, sizeOfChange } from "./costs.js";
import { BASE, NEW, captionOf, decimals, functions, hasBase, hasCalls, placeOf } from "./data.js";
import { make } from "./dom.js";

const COUNTS = new Intl.NumberFormat("en-US", { maximumFractionDigits: decimals });
const ROUNDED_COUNTS = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 15 });
// In pixels: what a table's figures and a function's place take from a row, and a letter of its name.
const FIGURES_WIDTH = hasBase ? 960 : 540;
const LETTER_WIDTH = 6.8;
const LEAST_NAME_ROOM = 40;
const ROWS_IN_SIGHT = 20;

/**
 * @template Row
 * @typedef {import("./tables.js").Column<Row>} Column
 */

/**
 * Only folded stacks have decimals, and they have no calls.
 * @param {number} count
 */
export function grouped(count) {
  return (Math.abs(count) > 2 ** 53 ? ROUNDED_COUNTS : COUNTS).format(count / 10 ** decimals);
}

/** @param {number} part @param {number} whole */
export function share(part, whole) {
  return `${(whole ? (100 * part) / whole : 0).toFixed(2)}%`;
}

/** @param {Pair} pair */
function difference([now, before]) {
  return (now > before ? "+" : "") + grouped(now - before);
}

/** @param {Pair} pair */
function growth([now, before]) {
  if (!now || !before) return now ? "new" : "gone";
  return (now > before ? "+" : "") + share(now - before, before);
}

/**
 * As "1,200 (3.00%), was 1,000: +200 (+20.00%)".
 * @param {Pair} sums
 * @param {number} [whole]
 */
export function describeCost(sums, whole) {
  const pair = atLeastZero(sums);
  const text = grouped(pair[NEW]) + (whole === undefined ? "" : ` (${share(pair[NEW], whole)})`);
  if (!hasBase) return text;
  if (pair[NEW] === pair[BASE]) return `${text}, unchanged`;
  return `${text}, was ${grouped(pair[BASE])}: ${difference(pair)} (${growth(pair)})`;
}

/** @param {{calls: Pair, isEstimate: boolean}} figures */
export function describeCalls({ calls, isEstimate }) {
  return (isEstimate ? "~" : "") + describeCost(calls);
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Pair} pairOf
 * @returns {Column<Row>[]} None without a base.
 */
function changeColumns(title, pairOf) {
  const size = (/** @type {Row} */ row) => sizeOfChange(pairOf(row));
  /** @param {Row} row */
  const cell = (row) => {
    const pair = atLeastZero(pairOf(row));
    if (size(row) === 0) return make("td", {});
    const className = pair[NEW] > pair[BASE] ? "worse" : "better";
    return make("td", { className, title: `was ${grouped(pair[BASE])}` },
      difference(pair), make("small", {}, growth(pair)));
  };
  return hasBase ? [{ title: `${title} change`, cell, compare: (a, b) => size(b) - size(a) }] : [];
}

/**
 * The cost, with its share of `whole` as a figure and as a bar.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} costOf
 * @param {number} whole
 * @returns {Column<Row>}
 */
export function costColumn(title, costOf, whole) {
  /** @param {Row} row */
  const cell = (row) => {
    const cost = costOf(row);
    if (cost <= 0) return make("td", {});
    const made = make("td", { className: "cost" }, grouped(cost), make("small", {}, share(cost, whole)));
    made.style.setProperty("--share", share(Math.min(cost, whole), whole));
    return made;
  };
  return { title, cell, compare: (a, b) => costOf(b) - costOf(a) };
}

/**
 * The same for the new run, and then its change.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Pair} pairOf
 * @param {number} whole
 */
export function costColumns(title, pairOf, whole) {
  return [costColumn(title, (/** @type {Row} */ row) => pairOf(row)[NEW], whole), ...changeColumns(title, pairOf)];
}

/**
 * @template {{calls: Pair, isEstimate: boolean}} Row
 * @returns {Column<Row>[]}
 */
export function callColumns() {
  if (!hasCalls) return [];
  /** @param {Row} row */
  const cell = ({ calls, isEstimate }) => isEstimate && calls[NEW] > 0
    ? make("td", { title: "Includes inlined calls, so it is an estimate" }, `~${grouped(calls[NEW])}`)
    : make("td", {}, grouped(calls[NEW]));
  return [{ title: "Calls", cell, compare: (a, b) => b.calls[NEW] - a.calls[NEW] },
    ...changeColumns("Calls", (/** @type {Row} */ row) => row.calls)];
}

/** @param {number} id */
function captionInTable(id) {
  return captionOf(id, Math.max(LEAST_NAME_ROOM, (innerWidth - FIGURES_WIDTH) / LETTER_WIDTH));
}

/** @param {number} id @param {string} view */
export function functionLink(id, view) {
  const href = linkTo({ view, ...choosing(id) });
  return make("a", { href, className: "function", title: functions[id].name }, captionInTable(id));
}

/**
 * @template {{id: number}} Row
 * @param {string} title
 * @returns {Column<Row>}
 */
export function functionColumn(title) {
  return {
    title,
    isText: true,
    cell: ({ id }) => make("td", { className: "text" }, functionLink(id, "calls"), make("small", {}, placeOf(id))),
    compare: (a, b) => (captionOf(a.id, LEAST_NAME_ROOM) < captionOf(b.id, LEAST_NAME_ROOM) ? -1 : 1),
  };
}

/**
 * A link to the costliest row of a listing, unless that is short enough to be seen whole.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number} costOf
 * @param {(row: Row) => string} lineOf Its `line` in an address.
 */
export function linkToCostliest(rows, costOf, lineOf) {
  if (rows.length <= ROWS_IN_SIGHT) return [];
  const costliest = rows.reduce((a, b) => (costOf(b) > costOf(a) ? b : a));
  return [make("a", { className: "remark", href: linkTo({ line: lineOf(costliest) }) }, "Go to the costliest")];
}

/** @param {(Node | string)[]} content */
export function note(...content) {
  return make("p", { className: "note" }, ...content);
}
