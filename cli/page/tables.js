// SPDX-License-Identifier: GPL-2.0-or-later
// Tables that sort by the address, and that grow as they are scrolled.
import { goTo } from "./address.js";
import { make } from "./dom.js";

const ROWS_AT_ONCE = 300;

/** @type {WeakMap<Element, (atLeast: number) => void>} For each table's body, what adds rows to it. */
const growers = new WeakMap();

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => HTMLTableCellElement} cell
 * @property {(a: Row, b: Row) => number} [compare] Makes it a column to sort by.
 * @property {boolean} [isText]
 */

/**
 * Without a `sort`, the rows stay as they are.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{sort?: string[], atLeast?: number, classOf?: (row: Row) => string}} settings
 *   `sort` has titles, of which the first that exists decides.
 */
export function makeTable(columns, rows, { sort, atLeast = 0, classOf = () => "" }) {
  const [sorted] = (sort || []).flatMap((wanted) =>
    columns.filter(({ title, compare }) => title === wanted && compare));
  if (sorted) rows.sort(sorted.compare);
  const headings = columns.map((column) => {
    const { title, isText } = column;
    const heading = make("th", { className: isText ? "text" : "" },
      sort && column.compare ? make("button", { onclick: () => goTo({ sort: title }) }, title) : title);
    if (column === sorted) heading.setAttribute("aria-sort", isText ? "ascending" : "descending");
    return heading;
  });
  const body = make("tbody", {});
  const observer = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && grow());
  function grow(wanted = atLeast) {
    const shown = body.childElementCount;
    for (const row of rows.slice(shown, Math.max(shown, wanted) + ROWS_AT_ONCE))
      body.append(make("tr", { className: classOf(row) }, ...columns.map(({ cell }) => cell(row))));
    observer.disconnect();
    if (body.lastElementChild && body.childElementCount < rows.length) observer.observe(body.lastElementChild);
  }
  grow();
  growers.set(body, grow);
  return make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body);
}

/** @param {Element} body @param {number} rowCount */
export function growTo(body, rowCount) {
  const grow = growers.get(body);
  if (grow && body.childElementCount < rowCount) grow(rowCount - ROWS_AT_ONCE);
}
