// SPDX-License-Identifier: GPL-2.0-or-later
// The source of one function, with the cost and the calls of each line.
import { lineField, linkTo } from "./address.js";
import { entryOf, sizeOfChange, visitParts, zeroes } from "./costs.js";
import { BASE, NEW, UNKNOWN, data, functions, hasBase, hasCalls, unpack, unpackJson, visitRows } from "./data.js";
import { make } from "./dom.js";
import { costColumn, costColumns, functionLink, grouped, linkToCostliest, note } from "./figures.js";
import { makeTable } from "./tables.js";

// The LineFate of compare/line_pairs.h.
const [KEPT, GONE] = [0, 1];

const EXPLANATIONS = {
  found: "",
  newer: "The file is newer than the profile, so its lines may have moved.",
  missing: "The file was not found. The option -I DIR says where to look.",
  changed: "The file has changed since the run, so its text is not shown. arcgrind run --keep-source keeps it.",
  private: "The file lies outside the working directory, so it was left out. The option -I DIR adds it.",
};

/**
 * A line that has gone has its old text and number, and stands after the new line `number`.
 * @typedef {object} Line
 * @property {number} number
 * @property {Pair} self
 * @property {Pair} inCalls
 * @property {Map<number, {count: number, isEstimate: boolean}>} callees
 * @property {{number: number, text: string}} [was]
 */

/** @typedef {{lines: Map<number, Line>, gone: Line[], isComparable: boolean}} Excerpt */

/** @param {number} number @returns {Line} */
function emptyLine(number) {
  return { number, self: zeroes(), inCalls: zeroes(), callees: new Map() };
}

/** @param {Map<number, Excerpt>} files @param {number} file */
function excerptOf(files, file) {
  return entryOf(files, file, () => ({ lines: new Map(), gone: [], isComparable: true }));
}

/** @param {Map<number, Excerpt>} files @param {number} file @param {number} number */
function lineOf(files, file, number) {
  return entryOf(excerptOf(files, file).lines, number, () => emptyLine(number));
}

/** @param {number} run @param {number} file @returns {SourceFile | undefined} */
function sourceOf(run, file) {
  return (data.sources[run] || {})[file];
}

/**
 * The embedded lines of a file, by number.
 * @param {number} run
 * @param {number} file
 * @returns {Promise<Record<number, string>>}
 */
export async function loadSource(run, file) {
  const source = sourceOf(run, file);
  return source && source.lines !== undefined ? unpackJson(source.lines) : {};
}

/**
 * For each run, the function's lines in each file.
 * @param {import("./costs.js").Selection} selection
 * @param {number} chosen
 */
async function sumLines(selection, chosen) {
  /** @type {Map<number, Excerpt>[]} */
  const runs = [new Map(), new Map()];
  await visitParts(selection, (tables) => tables.lines, { plain: 3, costs: 2 }, (row, run) => {
    if (row[0] !== chosen) return;
    const line = lineOf(runs[run], row[1], row[2]);
    line.self[run] += row[3];
    line.inCalls[run] += row[4];
  });
  await visitParts(selection, (tables) => tables.lineCalls, { plain: 6, costs: 0 }, (row, run) => {
    if (row[0] !== chosen) return;
    const calls = entryOf(lineOf(runs[run], row[1], row[2]).callees, row[3], () => ({ count: 0, isEstimate: false }));
    calls.count += row[4];
    if (row[5]) calls.isEstimate = true;
  });
  return runs;
}

/**
 * Brings the base's costs to the lines that the command has paired with its own.
 * @param {Map<number, Excerpt>} files
 * @param {Map<number, Excerpt>} oldFiles
 * @param {number} chosen
 * @param {TableId} linePairs
 */
async function addBase(files, oldFiles, chosen, linePairs) {
  /** @type {number[][]} */
  const pairs = [];
  await visitRows(await unpack(linePairs), { plain: 6, costs: 0 }, [], (row) => {
    if (row[0] === chosen) pairs.push([...row]);
  });
  const oldTexts = new Map(await Promise.all([...oldFiles.keys()].map(async (file) =>
    /** @type {const} */ ([file, await loadSource(BASE, file)]))));
  for (const [, oldFile, oldNumber, fate, file, number] of pairs) {
    const old = excerptOf(oldFiles, oldFile).lines.get(oldNumber);
    if (!old) continue;
    if (fate === KEPT) {
      const line = lineOf(files, file, number);
      line.self[BASE] += old.self[BASE];
      line.inCalls[BASE] += old.inCalls[BASE];
    } else if (fate === GONE) {
      const was = { number: oldNumber, text: (oldTexts.get(oldFile) || {})[oldNumber] || "" };
      excerptOf(files, file).gone.push({ ...old, number, was, callees: new Map() });
    } else {
      excerptOf(files, file).isComparable = false;
    }
  }
}

/**
 * The lines in order, with the embedded ones between them. A gap is a line with the number 0.
 * @param {Excerpt} excerpt
 * @param {Record<number, string>} texts
 */
function fillGaps({ lines, gone }, texts) {
  const LONGEST_FILLED = 12;
  /** @type {Line[]} */
  const rows = [];
  let next = Infinity;
  // The sort is stable, so a line comes before those that have gone after it.
  for (const line of [...lines.values(), ...gone].sort((a, b) => a.number - b.number)) {
    const end = line.was ? line.number + 1 : line.number;
    while (next < end && end - next <= LONGEST_FILLED && next in texts) rows.push(emptyLine(next++));
    if (next < end) rows.push(emptyLine(0));
    rows.push(line);
    next = line.number + 1;
  }
  return rows;
}

/** @param {Line} line @param {string} text */
function sourceCell({ callees, was }, text) {
  if (was) return make("td", { className: "text" }, make("del", {}, make("code", {}, was.text)));
  const calls = [...callees].map(([id, { count, isEstimate }]) =>
    make("div", { className: "call" }, `${isEstimate ? "~" : ""}${grouped(count)}\u00d7 `, functionLink(id, "source")));
  return make("td", { className: "text" }, make("code", {}, text), ...calls);
}

/** @param {Line} line @param {number} file @param {number} chosen */
function numberCell({ number, self, inCalls, was }, file, chosen) {
  const text = was ? `was ${was.number}` : number ? String(number) : "\u22ef";
  const hasInstructions = data.runs[NEW].hasInstructions && !was && (self[NEW] || inCalls[NEW]);
  if (!hasInstructions) return make("td", { className: "dim" }, text);
  const href = linkTo({ view: "assembly", fn: functions[chosen].key, line: lineField(file, number) });
  return make("td", {}, make("a", { href, title: "Show its instructions" }, text));
}

/**
 * @param {import("./views.js").Scene} scene
 * @param {number} file
 * @param {Excerpt} excerpt
 * @param {Line | undefined} largestChange
 */
async function fileSection({ address, chosen, costs }, file, excerpt, largestChange) {
  const texts = await loadSource(NEW, file);
  const rows = fillGaps(excerpt, texts);
  /** @param {string} title @param {(line: Line) => Pair} pairOf */
  const figures = (title, pairOf) => (excerpt.isComparable ? costColumns(title, pairOf, costs.inclusive[NEW])
    : [costColumn(title, (/** @type {Line} */ line) => pairOf(line)[NEW], costs.inclusive[NEW])]);
  /** @type {import("./tables.js").Column<Line>[]} */
  const columns = [
    ...figures("Self", (line) => line.self),
    ...figures("In calls", (line) => line.inCalls),
    { title: "Line", cell: (line) => numberCell(line, file, chosen) },
    { title: "Source", isText: true, cell: (line) => sourceCell(line, texts[line.number] || "") },
  ];
  const fieldOf = (/** @type {Line} */ line) => lineField(file, line.number);
  const isMarked = (/** @type {Line} */ line) =>
    (address.line ? !line.was && address.line === fieldOf(line) : line === largestChange);
  const costliest = linkToCostliest(rows, (line) => line.self[NEW] + line.inCalls[NEW], fieldOf);
  const source = sourceOf(NEW, file) || sourceOf(BASE, file);
  const notes = [
    data.hasSource ? source && EXPLANATIONS[source.state] : "This page was made without source.",
    !excerpt.isComparable && "Its lines cannot be compared without both texts, which arcgrind run --keep-source keeps.",
  ];
  return make("section", {}, make("h2", {}, data.paths[file], ...costliest),
    ...notes.flatMap((text) => (text ? [note(text)] : [])),
    makeTable(columns, rows,
      { atLeast: rows.findIndex(isMarked), classOf: (line) => (isMarked(line) ? "chosen marked" : "") }));
}

/** @param {Map<number, Excerpt>} files */
function findLargestChange(files) {
  const sizeOf = (/** @type {Line} */ line) => sizeOfChange(line.self) + sizeOfChange(line.inCalls);
  const largest = [...files.values()].filter((excerpt) => excerpt.isComparable)
    .flatMap(({ lines, gone }) => [...lines.values(), ...gone])
    .reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a), emptyLine(0));
  return hasBase ? largest : undefined;
}

/** @type {import("./views.js").View} */
export async function sourceView(scene) {
  const { selection, chosen } = scene;
  const [files, oldFiles] = await sumLines(selection, chosen);
  if (data.linePairs !== undefined) await addBase(files, oldFiles, chosen, data.linePairs);
  if (files.size === 0 && !hasCalls) return [note("Folded stacks have no lines.")];
  if (files.size === 0)
    return [note(functions[chosen].file === UNKNOWN
      ? "There are no lines for this function. Compile it with -g." : "No line of it ran here.")];
  const largestChange = findLargestChange(files);
  const isOwn = (/** @type {number} */ file) => Number(data.paths[file] === functions[chosen].file);
  const sections = await Promise.all([...files].sort(([a], [b]) => isOwn(b) - isOwn(a))
    .map(([file, excerpt]) => fileSection(scene, file, excerpt, largestChange)));
  return [...sections, note("Shares are of this function's inclusive cost.")];
}
