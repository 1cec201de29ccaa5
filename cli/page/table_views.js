// SPDX-License-Identifier: GPL-2.0-or-later
// The table of all functions, and the callers and callees of one.
import { choosing, lineField, linkTo } from "./address.js";
import { entryOf, sumFunctions, visitParts, zeroes } from "./costs.js";
import { NEW, findMatches } from "./data.js";
import { make } from "./dom.js";
import { callColumns, costColumns, functionColumn, note } from "./figures.js";
import { makeTable } from "./tables.js";

const MOST_LINES = 3;

/** @typedef {import("./costs.js").FunctionCosts} FunctionCosts */
/** @typedef {{id: number, cost: Pair, calls: Pair, isEstimate: boolean, lines: Map<string, number>}} Neighbour */

/** @type {import("./views.js").View} */
export async function functionsView({ address, selection, chosen }) {
  const isMatch = findMatches(address.search);
  const rows = [...(await sumFunctions(selection)).values()].filter(({ id }) => isMatch[id]);
  if (rows.length === 0) return [note("No function matches.")];
  const whole = selection.total[NEW];
  /** @type {import("./tables.js").Column<FunctionCosts>[]} */
  const columns = [
    ...costColumns("Self", (/** @type {FunctionCosts} */ row) => row.self, whole),
    ...costColumns("Inclusive", (/** @type {FunctionCosts} */ row) => row.inclusive, whole),
    ...callColumns(),
    functionColumn("Function"),
  ];
  rows.sort((a, b) => b.self[NEW] - a.self[NEW]);
  return [makeTable(columns, rows, {
    sort: [address.sort, "Self change", "Self"],
    classOf: ({ id }) => (id === chosen ? "chosen" : ""),
  })];
}

/**
 * The callers add up to the function's inclusive cost, and so do the callees with its self cost.
 * @param {import("./costs.js").Selection} selection
 * @param {number} chosen
 */
async function sumNeighbours(selection, chosen) {
  /** @type {Map<number, Neighbour>[]} */
  const [callers, callees] = [new Map(), new Map()];
  await visitParts(selection, (tables) => tables.arcs, { plain: 4, costs: 2 }, (row, run) => {
    /** @param {Map<number, Neighbour>} map @param {number} id @param {number} cost */
    const add = (map, id, cost) => {
      const sum = entryOf(map, id, () =>
        ({ id, cost: zeroes(), calls: zeroes(), isEstimate: false, lines: new Map() }));
      sum.calls[run] += row[2];
      sum.cost[run] += cost;
      if (row[3]) sum.isEstimate = true;
    };
    if (row[1] === chosen) add(callers, row[0], row[4]);
    if (row[0] === chosen) add(callees, row[1], row[5]);
  });
  await visitParts(selection, (tables) => tables.lineCalls, { plain: 6, costs: 0 }, (row, run) => {
    if (run !== NEW || (row[0] !== chosen && row[3] !== chosen)) return;
    const [caller, file, number, callee, count] = row;
    const line = lineField(file, number);
    for (const neighbour of [callee === chosen && callers.get(caller), caller === chosen && callees.get(callee)])
      if (neighbour) neighbour.lines.set(line, (neighbour.lines.get(line) || 0) + count);
  });
  return { callers, callees };
}

/**
 * Links to the lines that make the most calls.
 * @param {(row: Neighbour) => number} callerOf
 * @returns {import("./tables.js").Column<Neighbour>}
 */
function lineColumn(callerOf) {
  /** @param {Neighbour} row */
  const cell = (row) => {
    const lines = [...row.lines].sort(([, a], [, b]) => b - a).map(([line]) => line);
    const links = lines.slice(0, MOST_LINES).map((line) =>
      make("div", {}, make("a", { href: linkTo({ view: "source", ...choosing(callerOf(row)), line }) }, line)));
    const rest = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
    return make("td", { className: "dim" }, ...links, ...rest);
  };
  return { title: "Called at", cell };
}

/** @type {import("./views.js").View} */
export async function callsView({ address, selection, chosen }) {
  const { callers, callees } = await sumNeighbours(selection, chosen);
  /** @param {string} title @param {Map<number, Neighbour>} map @param {(row: Neighbour) => number} callerOf */
  const section = (title, map, callerOf) => {
    const rows = [...map.values()].sort((a, b) => b.cost[NEW] - a.cost[NEW]);
    /** @type {import("./tables.js").Column<Neighbour>[]} */
    const columns = [
      ...costColumns("Cost", (/** @type {Neighbour} */ row) => row.cost, selection.total[NEW]),
      ...callColumns(),
      ...(rows.some((row) => row.lines.size > 0) ? [lineColumn(callerOf)] : []),
      functionColumn("Function"),
    ];
    const table = makeTable(columns, rows, { sort: [address.sort, "Cost change", "Cost"] });
    return make("section", { id: title.toLowerCase() }, make("h2", {}, title), map.size ? table : note("None."));
  };
  return [section("Callers", callers, (row) => row.id), section("Callees", callees, () => chosen)];
}
