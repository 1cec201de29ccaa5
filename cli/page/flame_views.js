// SPDX-License-Identifier: GPL-2.0-or-later
// The flame graph of a profile, top-down or inverted.
import { functionIn, goTo, linkTo } from "./address.js";
import { atLeastZero } from "./costs.js";
import { BASE, NEW, captionOf, findMatches, functions, hasBase, hasCalls } from "./data.js";
import { make } from "./dom.js";
import { describeCalls, describeCost, note } from "./figures.js";
import { colourByChange, colourByName, makeFlameGraph } from "./flame_graph.js";
import { ALL, findOutermost, loadForest, makeFrames } from "./stacks.js";

/** @typedef {import("./stacks.js").Frame} Frame */

/** What is drawn now. */
const drawn = {
  key: "",
  /** @type {ReturnType<typeof makeFrames> | undefined} */
  frames: undefined,
  /** @type {boolean[]} */
  isMatch: [],
  isInverted: false,
  run: NEW,
  whole: 0,
};

/** @param {Frame} frame @returns {[string, string]} */
function describeFrame(frame) {
  const { id, total, self } = frame;
  const lines = [`Total ${describeCost(total, drawn.whole)}`];
  if (id === ALL) return ["all", lines[0]];
  if (!drawn.isInverted) lines.push(`Self ${describeCost(self, drawn.whole)}`);
  if (hasCalls) lines.push(`${drawn.isInverted ? "Calls of the topmost function" : "Calls"} ${describeCalls(frame)}`);
  return [functions[id].name, lines.join("\n")];
}

/** @param {Frame} frame */
function colourOf({ id, total }) {
  if (hasBase) return colourByChange(...atLeastZero(total));
  return id === ALL ? colourByName("all", true) : colourByName(functions[id].name, functions[id].isHidden);
}

/** @param {Frame} chosen */
function zoomTo(chosen) {
  const path = [];
  for (let frame = chosen; frame.parent; frame = frame.parent) path.push(functions[frame.id].key);
  goTo({ zoom: path.reverse().join("."), fn: chosen.id === ALL ? "" : functions[chosen.id].key });
}

export const flame = makeFlameGraph({
  children: (/** @type {Frame} */ frame) => (drawn.frames ? drawn.frames.childrenOf(frame) : []),
  weight: (frame) => Math.max(frame.total[drawn.run], 0),
  caption: ({ id }, room) => (id === ALL ? "all" : captionOf(id, room)),
  colour: colourOf,
  isMatch: ({ id }) => drawn.isMatch[id] === true,
  describe: describeFrame,
  choose: zoomTo,
});

/**
 * Follows the path as far as it has any cost.
 * @param {ReturnType<typeof makeFrames>} frames
 * @param {string} path
 */
function findZoomed({ root, childrenOf }, path) {
  let frame = root;
  for (const id of path.split(".").map(functionIn)) {
    const child = childrenOf(frame).find((next) => next.id === id && next.total[drawn.run] > 0);
    if (!child) break;
    frame = child;
  }
  return frame;
}

/** @param {import("./views.js").Scene} scene @param {import("./stacks.js").Forest} forest */
function makeControls({ address, chosen }, forest) {
  const link = (/** @type {string} */ text, /** @type {Parameters<typeof linkTo>[0]} */ changes) =>
    make("a", { href: linkTo(changes) }, text);
  const { key } = functions[chosen];
  const controls = note(drawn.isInverted ? "Callers are below what they call." : "Callers are above what they call.");
  if (address.zoom) controls.append(link("Zoom out", { zoom: "" }));
  if (address.focus) controls.append(link("Show all functions", { focus: "", zoom: "" }));
  if (address.focus !== key)
    controls.append(link(`Join all calls of ${captionOf(chosen, 40)}`, { fn: key, focus: key, zoom: "" }));
  if (hasBase)
    controls.append(make("span", { className: "grew" }, "grew"), make("span", { className: "shrank" }, "shrank"),
      drawn.run === NEW ? link("Old widths", { widths: "old" }) : link("New widths", { widths: "" }));
  if (address.search) {
    /** @type {Pair} */
    const cost = [0, 0];
    for (const node of findOutermost(forest, (id) => drawn.isMatch[id])) cost[forest.runs[node]] += forest.totals[node];
    controls.append(make("span", { id: "matches" }, `Matched ${describeCost(cost, drawn.whole)}`));
  }
  controls.classList.add("controls");
  return controls;
}

/**
 * Returns what goes above the graph.
 * @type {import("./views.js").View}
 */
export async function flameView(scene) {
  const { address, selection } = scene;
  const lacking = selection.parts.find(({ part }) => part.stacks === undefined);
  if (lacking) {
    const profile = lacking.run === NEW ? "The profile" : "The base";
    return [note(`${profile} has no stacks. Record it with arcgrind run, or with --stacks=yes.`)];
  }
  const forest = await loadForest(selection);
  if (!scene.isCurrent()) return [];
  const focus = functionIn(address.focus);
  const key = `${selection.key} ${address.view} ${focus}`;
  drawn.isInverted = address.view === "inverted";
  drawn.isMatch = address.search ? findMatches(address.search) : [];
  drawn.run = hasBase && address.widths ? BASE : NEW;
  drawn.whole = selection.total[NEW];
  if (!drawn.frames || drawn.key !== key) drawn.frames = makeFrames(forest, focus, drawn.isInverted);
  drawn.key = key;
  if (Math.max(...drawn.frames.root.total) <= 0)
    return [makeControls(scene, forest), note(`Nothing here has any ${selection.event}.`)];
  const controls = [makeControls(scene, forest)];
  scene.showGraph(controls);
  await flame.show(findZoomed(drawn.frames, address.zoom));
  return controls;
}
