// SPDX-License-Identifier: GPL-2.0-or-later
// The machine code that holds one function, with the cost, the jumps and the calls of each instruction.
import { choosing, lineField, linkTo } from "./address.js";
import { entryOf, visitParts } from "./costs.js";
import { BASE, NEW, captionOf, data, hasBase, unpackJson } from "./data.js";
import { make } from "./dom.js";
import { costColumn, describeCost, functionLink, grouped, linkToCostliest, note } from "./figures.js";
import { loadSource } from "./source_view.js";
import { makeTable } from "./tables.js";

const MOST_ROUTINES = 20;

/**
 * A row: an instruction, the source line of those that follow, or a gap.
 * @typedef {object} Step
 * @property {number} address 0 unless it is an instruction.
 * @property {number} self
 * @property {number} inCalls
 * @property {boolean} isOwn Not so for the instructions of a host that lie between those inlined in it.
 * @property {boolean} isMarked
 * @property {(Node | string)[]} content
 */
/** @typedef {{self: number, inCalls: number, calls: Map<number, number>, jumps: Map<number, number>}} Counts */

/** @param {number} address */
function hexadecimal(address) {
  return `0x${address.toString(16)}`;
}

/**
 * The counts of the instructions of some listings, by object and address.
 * @param {import("./costs.js").Selection} selection
 * @param {number} wantedRun
 * @param {{routine: Routine, instructions: Instruction[]}[]} listings
 */
async function sumCounts(selection, wantedRun, listings) {
  /** @type {Map<number, Map<number, Counts>>} */
  const objects = new Map();
  for (const { routine, instructions } of listings) {
    const counts = entryOf(objects, routine.object, () => new Map());
    for (const [address] of instructions)
      counts.set(address, { self: 0, inCalls: 0, calls: new Map(), jumps: new Map() });
  }
  const find = (/** @type {Float64Array} */ row, /** @type {number} */ run) => {
    const counts = run === wantedRun ? objects.get(row[0]) : undefined;
    return counts && counts.get(row[1]);
  };
  await visitParts(selection, (_, part) => part.instructions, { plain: 2, costs: 2 }, (row, run) => {
    const counts = find(row, run);
    if (!counts) return;
    counts.self += row[2];
    counts.inCalls += row[3];
  });
  await visitParts(selection, (_, part) => part.transfers, { plain: 5, costs: 0 }, (row, run) => {
    const counts = find(row, run);
    if (!counts) return;
    const [, , isCall, target, count] = row;
    const map = isCall ? counts.calls : counts.jumps;
    map.set(target, (map.get(target) || 0) + count);
  });
  return objects;
}

/** @param {Instruction} instruction @param {Map<number, Counts>} listed @param {number} run */
function describeInstruction([address, , , , , text, target], listed, run) {
  const { calls, jumps } = /** @type {Counts} */ (listed.get(address));
  const jump = (/** @type {number} */ to, /** @type {string} */ times) =>
    make("a", { className: "remark", ...(listed.has(to) ? { href: linkTo({ line: `${run}.${to}` }) } : {}) },
      `${to <= address ? "\u2191" : "\u2193"} ${times}${hexadecimal(to)}`);
  return [
    make("code", { className: "instruction" }, text || "?"),
    ...[...calls].map(([id, count]) =>
      make("span", { className: "remark" }, `${grouped(count)}\u00d7 `, functionLink(id, "assembly"))),
    ...[...jumps].map(([to, count]) => jump(to, `${grouped(count)}\u00d7 to `)),
    ...(listed.has(target) && jumps.size === 0 && calls.size === 0 ? [jump(target, "")] : []),
  ];
}

/** @param {Instruction} instruction @param {Routine} routine @param {string} text @param {number} run */
function describeLine([, , id, file, number], routine, text, run) {
  const line = lineField(file, number);
  const href = linkTo({ view: "source", ...choosing(id), line: run === NEW ? line : "" });
  const inlined = id === routine.function ? "" : ` in ${captionOf(id, 40)}`;
  return [make("a", { href }, line + inlined), make("code", {}, `  ${text.trim()}`)];
}

/**
 * One place that holds code of the chosen function.
 * @typedef {object} Listing
 * @property {Routine} routine
 * @property {Instruction[]} instructions
 * @property {(instruction: Instruction) => boolean} isOwn
 * @property {(instruction: Instruction) => boolean} isMarked
 */

/**
 * Of a routine that the function was inlined in, only its stretch.
 * @param {import("./views.js").Scene} scene
 * @param {number} run
 * @param {Routine} routine
 * @returns {Promise<Listing>}
 */
async function loadListing({ address: { line }, chosen }, run, routine) {
  /** @type {Instruction[]} */
  const all = await unpackJson(/** @type {TableId} */ (routine.listing));
  const owners = all.map(([, , id]) => id);
  const isWhole = routine.function === chosen;
  return {
    routine,
    instructions: isWhole ? all : all.slice(owners.indexOf(chosen), owners.lastIndexOf(chosen) + 1),
    isOwn: ([, , id]) => isWhole || id === chosen,
    isMarked: ([address, , id, file, number]) => line !== "" &&
      (line === `${run}.${address}` || (run === NEW && id === chosen && line === lineField(file, number))),
  };
}

/** @param {Listing} listing @param {Map<number, Counts>} counts @param {number} run */
async function listSteps({ routine, instructions, isOwn, isMarked }, counts, run) {
  const files = [...new Set(instructions.map(([, , , file]) => file))];
  const sources = await Promise.all(files.map((file) => loadSource(run, file)));
  /** @type {Step[]} */
  const steps = [];
  let [end, lastFile, lastLine] = [instructions[0][0], 0, 0];
  for (const instruction of instructions) {
    const [address, length, , file, line] = instruction;
    const { self, inCalls } = /** @type {Counts} */ (counts.get(address));
    const remark = { address: 0, self: 0, inCalls: 0, isOwn: isOwn(instruction), isMarked: false };
    if (address !== end) steps.push({ ...remark, content: ["\u22ef"] });
    if (line && (line !== lastLine || file !== lastFile)) {
      const text = sources[files.indexOf(file)][line] || "";
      steps.push({ ...remark, content: describeLine(instruction, routine, text, run) });
    }
    const content = describeInstruction(instruction, counts, run);
    steps.push({ ...remark, address, self, inCalls, isMarked: isMarked(instruction), content });
    [end, lastFile, lastLine] = [address + length, file, line];
  }
  return steps;
}

/** @param {Step[]} steps @param {number} whole */
function stepTable(steps, whole) {
  /** @type {import("./tables.js").Column<Step>[]} */
  const columns = [
    costColumn("Self", (/** @type {Step} */ step) => step.self, whole),
    costColumn("In calls", (/** @type {Step} */ step) => step.inCalls, whole),
    { title: "Address", cell: ({ address }) => make("td", { className: "dim" }, address ? hexadecimal(address) : "") },
    { title: "Instruction", isText: true, cell: ({ content }) => make("td", { className: "text" }, ...content) },
  ];
  return makeTable(columns, steps, {
    atLeast: steps.findIndex((step) => step.isMarked),
    classOf: ({ address, isOwn, isMarked }) =>
      [isMarked && "chosen marked", !address && "origin", !isOwn && "foreign"].filter(Boolean).join(" "),
  });
}

/**
 * The places by the cost of the function's own instructions in them, after any that is marked.
 * @param {import("./views.js").Scene} scene
 * @param {number} run
 * @param {Routine[]} routines
 */
async function rankListings(scene, run, routines) {
  const listings = await Promise.all(routines.map((routine) => loadListing(scene, run, routine)));
  const objects = await sumCounts(scene.selection, run, listings);
  return listings.map((listing) => {
    const counts = /** @type {Map<number, Counts>} */ (objects.get(listing.routine.object));
    const cost = listing.instructions.filter(listing.isOwn).reduce((sum, [address]) => {
      const { self, inCalls } = /** @type {Counts} */ (counts.get(address));
      return sum + self + inCalls;
    }, 0);
    return { listing, counts, cost, hasMark: listing.instructions.some(listing.isMarked) };
  }).sort((a, b) => b.cost - a.cost);
}

/** @param {import("./views.js").Scene} scene @param {number} run */
async function runSection(scene, run) {
  const { address, chosen } = scene;
  const section = make("div", {});
  if (hasBase) section.append(make("h2", {}, `${run === NEW ? "New" : "Base"}: ${data.runs[run].name}`));
  const routines = data.runs[run].routines.filter((routine) => routine.members.includes(chosen));
  const ranked = await rankListings(scene, run, routines.filter((routine) => !routine.refusal));
  const firstMarked = ranked.find(({ hasMark }) => hasMark);
  if (run === NEW && address.line.includes(":") && ranked.length > 0 && !firstMarked)
    section.append(note(`${address.line} has no instruction of its own. Its cost is in what was inlined there.`));
  const shown = ranked.filter((place, rank) => rank < MOST_ROUTINES || place === firstMarked);
  for (const { listing, counts, cost } of shown) {
    const { routine } = listing;
    const steps = await listSteps(listing, counts, run);
    const host = routine.function === chosen ? [] : ["Inlined in ", functionLink(routine.function, "assembly"), ", "];
    const costliest = linkToCostliest(steps, (step) => (step.isOwn ? step.self + step.inCalls : -1),
      (step) => `${run}.${step.address}`);
    section.append(make("h2", {}, ...host, data.paths[routine.object], ...costliest), stepTable(steps, cost));
  }
  for (const refusal of new Set(routines.map((routine) => routine.refusal || "")))
    if (refusal) section.append(note(`No listing, since ${refusal}.`));
  if (shown.length < ranked.length)
    section.append(note(`These are the ${MOST_ROUTINES} costliest of ${ranked.length} places.`));
  if (routines.length === 0)
    section.append(note(data.runs[run].hasInstructions ? "No instruction of its own ran."
      : "The profile has no instructions. Record it with --dump-instr=yes."));
  return { section, cost: ranked.reduce((sum, { cost }) => sum + cost, 0), isListed: ranked.length > 0 };
}

/** @type {import("./views.js").View} */
export async function assemblyView(scene) {
  const runs = await Promise.all(data.runs.map((_, run) => runSection(scene, run)));
  const notes = ["Shares are of the listing, which is never hidden. Instructions of other functions are dim."];
  if (hasBase && runs[NEW].isListed && runs[BASE].isListed)
    notes.unshift(`With their calls, these instructions cost ${describeCost([runs[NEW].cost, runs[BASE].cost])}.`);
  const listings = make("div", { className: "abreast" }, ...runs.map(({ section }) => section));
  return runs[NEW].isListed ? [note(notes.join(" ")), listings] : [listings];
}
