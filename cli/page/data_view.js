// SPDX-License-Identifier: GPL-2.0-or-later
// The data that misses the cache, with each struct drawn by cache line.
import { entryOf, select, sizeOfChange, zeroes } from "./costs.js";
import { NEW, data, hasBase, unpackJson } from "./data.js";
import { make } from "./dom.js";
import { costColumns, describeCost, functionColumn, grouped, note, share } from "./figures.js";
import { makeTable } from "./tables.js";

const MOST_ROWS = 40;
const MOST_ITEMS = 8;
const MOST_LINES = 32;
const LAST_UNNAMED_OFFSET = 4096;
const OTHER_DATA = "the heap between its blocks, anonymous mappings and the like";

export const hasData = data.runs[NEW].parts.some((part) => part.misses !== undefined);

/** @typedef {{cost: Pair, loaded: number, unused: number}} Sums */
/** @typedef {Sums & {name: string | null, offset: number, size: number, isInNew: boolean}} Field */
/** @typedef {Sums & {id: number}} User */
/** @typedef {Sums & {row: DataRow, lineSize: number, fields: Map<string, Field>, users: Map<number, User>}} Entry */

/** @returns {Sums} */
const noSums = () => ({ cost: zeroes(), loaded: 0, unused: 0 });

/**
 * @param {Map<string, Entry>} entries
 * @param {MissTable} table
 * @param {number} run
 * @param {number[]} weights
 */
function addTable(entries, { rows, fields, costs, lineSize }, run, weights) {
  // Lines move between two builds.
  const own = rows.map((row) =>
    entryOf(entries, JSON.stringify([row.kind, row.name, row.file, row.type, hasBase ? 0 : row.line]),
      () => ({ ...noSums(), row, lineSize, fields: new Map(), users: new Map() })));
  /** @param {number} row @param {number} offset @param {number} size @param {string | null} name */
  const fieldOf = (row, offset, size, name) => entryOf(own[row].fields, name || String(offset),
    () => ({ ...noSums(), name, offset, size, isInNew: run === NEW }));
  const named = new Map(fields.map((field) => [`${field[0]} ${field[1]}`, fieldOf(...field)]));
  for (const [row, offset, id, loaded, unused, ...counts] of costs) {
    const cost = counts.reduce((sum, count, event) => sum + count * weights[event], 0);
    const field = named.get(`${row} ${offset}`) || fieldOf(row, offset, 1, null);
    for (const sums of [own[row], field, entryOf(own[row].users, id, () => ({ ...noSums(), id }))]) {
      sums.cost[run] += cost;
      sums.loaded += run === NEW ? loaded : 0;
      sums.unused += run === NEW ? unused : 0;
    }
  }
}

/** @param {import("./costs.js").Selection} selection */
async function sumEntries(selection) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const { part, run, weights } of selection.parts)
    if (part.misses !== undefined) addTable(entries, await unpackJson(part.misses), run, weights);
  return costliest([...entries.values()]);
}

/** @template {Sums} Item @param {Item[]} items */
function costliest(items) {
  return items.filter(({ cost }) => cost.some((count) => count > 0))
    .sort((a, b) => sizeOfChange(b.cost) - sizeOfChange(a.cost));
}

/**
 * The part of a field that lies in the line which begins at `start`.
 * @param {Field} field
 * @param {number} start
 * @param {number} lineSize
 * @param {number} most The cost of the costliest field.
 */
function drawField(field, start, lineSize, most) {
  const first = Math.max(field.offset, start);
  const end = Math.min(field.offset + (field.size || lineSize), start + lineSize);
  const title = `${field.name || "no field"} at ${field.offset}, ${field.size} bytes: ${describeCost(field.cost)}`;
  const box = make("div", { className: "field", title }, field.name || "");
  box.style.left = share(first - start, lineSize);
  box.style.width = share(end - first, lineSize);
  if (field.cost[NEW] > 0) {
    box.classList.add("missed");
    box.style.setProperty("--heat", String(field.cost[NEW] / most));
  }
  return box;
}

/**
 * Of a large struct, only the lines in which a field starts, and at most the costliest few.
 * @param {Entry} entry
 */
function drawLayout({ row, fields, lineSize }) {
  const drawn = [...fields.values()].filter(({ isInNew }) => isInNew);
  if (!drawn.some(({ name }) => name)) return [];
  const most = drawn.reduce((cost, field) => Math.max(cost, field.cost[NEW]), 0);
  const offsets = row.size <= MOST_LINES * lineSize
    ? Array.from({ length: Math.ceil(row.size / lineSize) }, (_, line) => line * lineSize)
    : drawn.sort((a, b) => b.cost[NEW] - a.cost[NEW]).map(({ offset }) => offset - (offset % lineSize));
  const lines = [...new Set(offsets)].slice(0, MOST_LINES).sort((a, b) => a - b).map((start) => {
    const inside = drawn.filter(({ offset, size }) => offset < start + lineSize && offset + (size || 1) > start);
    return make("div", { className: "cache-line" }, make("small", {}, String(start)),
      make("div", {}, ...inside.map((field) => drawField(field, start, lineSize, most))));
  });
  return [make("div", { className: "layout" }, ...lines)];
}

/** @param {Sums} sums */
const usedShare = ({ loaded, unused }) => (loaded ? share(loaded - unused, loaded) : "");

/**
 * @template {Sums} Item
 * @param {Entry} entry
 * @param {Item[]} items
 * @param {import("./tables.js").Column<Item>} caption
 */
function listItems(entry, items, caption) {
  const all = costliest(items);
  const use = { title: "Used", cell: (/** @type {Item} */ item) => make("td", {}, usedShare(item)) };
  const columns = [...costColumns("Misses", (/** @type {Item} */ item) => item.cost, entry.cost[NEW]),
    ...(entry.loaded ? [use] : []), caption];
  return make("div", {}, makeTable(columns, all.slice(0, MOST_ITEMS), {}),
    ...(all.length > MOST_ITEMS ? [note(`and ${grouped(all.length - MOST_ITEMS)} more`)] : []));
}

/** @param {Entry} entry @param {number} whole */
function showEntry(entry, whole) {
  const { kind, name, title, type, typeFrom, size } = entry.row;
  const hasOffsets = kind === "heap" || kind === "variable";
  const evidence = typeFrom ? `, going by ${typeFrom}` : "";
  const typeWords = type ? `${type} of ${grouped(size)} bytes${evidence}` : "type unknown";
  const facts = [describeCost(entry.cost, whole), kind === "other" ? OTHER_DATA : kind, hasOffsets && typeWords,
    entry.loaded && `${usedShare(entry)} of the loaded bytes used`];
  const fields = [...entry.fields.values()];
  const cell = (/** @type {Field} */ field) => make("td", { className: "text" }, field.name || "",
    make("small", {}, `at ${field.offset}${!type && field.offset === LAST_UNNAMED_OFFSET ? " and up" : ""}`));
  const hasFields = fields.some((field) => field.name || field.offset);
  return make("section", { className: "datum" }, make("h2", { title: name }, title),
    note(facts.filter(Boolean).join(" · ")), ...drawLayout(entry),
    make("div", { className: "beside" },
      ...(hasFields ? [listItems(entry, fields, { title: "Field", isText: true, cell })] : []),
      listItems(entry, [...entry.users.values()], functionColumn("Function"))));
}

/** @type {import("./views.js").View} */
export async function dataView({ address, selection }) {
  let entries = await sumEntries(selection);
  const remarks = [];
  if (entries.length === 0 || selection.event === "CEst") {
    entries = await sumEntries(select({ ...address, event: "L1m" }));
    remarks.push(note(`${selection.event} is not counted by data, so these are the first-level misses.`));
  }
  const whole = entries.reduce((sum, { cost }) => sum + cost[NEW], 0);
  const wanted = address.search.toLowerCase();
  const found = entries.filter(({ row }) =>
    `${row.title} ${row.name} ${row.type || ""}`.toLowerCase().includes(wanted));
  if (found.length === 0) return [note("No data matches.")];
  const more = found.length - MOST_ROWS;
  const rest = more > 0 ? [note(`${grouped(more)} more; search for them by name.`)] : [];
  return [...remarks, ...found.slice(0, MOST_ROWS).map((entry) => showEntry(entry, whole)), ...rest];
}
