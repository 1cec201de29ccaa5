// SPDX-License-Identifier: GPL-2.0-or-later
// The stacks of the selected parts, and the frames of a flame graph of them. There can be millions
// of stacks, so they stay in typed arrays, and a frame finds its children only when it is drawn.
import { remembering, visitParts, zeroes } from "./costs.js";
import { functions } from "./data.js";

export const ALL = -1;

/**
 * A frame stands for several nodes.
 * @typedef {object} Frame
 * @property {number} id A function, or ALL.
 * @property {Frame | null} parent
 * @property {number} depth
 * @property {Pair} total
 * @property {Pair} self Only in a graph that is not inverted.
 * @property {Pair} calls
 * @property {boolean} isEstimate
 * @property {number[]} nodes In a graph that is not inverted.
 * @property {number} start In one that is, its nodes are a range of a shared array.
 * @property {number} end
 * @property {Frame[]} [children]
 */

/** @typedef {Awaited<ReturnType<typeof loadForest>>} Forest */

// This hides what select/visible.c hides in the other views, and a test compares the two.
// Nodes come depth first, so the descendants of one are those before its `end`.
export const loadForest = remembering(async (selection) => {
  const size = selection.parts.reduce((sum, { part }) => sum + part.nodeCount, 0);
  const [ids, parents, ends] = [0, 0, 0].map(() => new Int32Array(size));
  const [self, calls] = [0, 0].map(() => new Float64Array(size));
  const [runs, estimates] = [0, 0].map(() => new Uint8Array(size));
  const path = [-1];
  let count = 0;
  await visitParts(selection, (_, part) => part.stacks, { plain: 4, costs: 1 }, (row, run) => {
    const depth = row[0];
    const isHidden = selection.hides && depth > 1 && functions[row[1]].isHidden;
    const node = (path[depth] = isHidden ? path[depth - 1] : count++);
    self[node] += row[4];
    if (isHidden) return;
    ids[node] = row[1];
    calls[node] = row[2];
    estimates[node] = row[3];
    parents[node] = path[depth - 1];
    ends[node] = count;
    runs[node] = run;
  });
  const totals = self.slice();
  for (let node = count - 1; node >= 0; node--) {
    const parent = parents[node];
    if (parent < 0) continue;
    totals[parent] += totals[node];
    ends[parent] = Math.max(ends[parent], ends[node]);
  }
  return { count, ids, parents, ends, self, totals, calls, estimates, runs };
});

/**
 * The nodes of the functions that are wanted, without those that lie within another of them.
 * @param {Forest} forest
 * @param {(id: number) => boolean} isWanted
 */
export function findOutermost({ count, ids, ends }, isWanted) {
  const found = [];
  for (let node = 0; node < count; node++) {
    if (!isWanted(ids[node])) continue;
    found.push(node);
    node = ends[node] - 1;
  }
  return found;
}

/** @param {number} id @param {Frame | null} parent @returns {Frame} */
function emptyFrame(id, parent) {
  const depth = parent ? parent.depth + 1 : 0;
  return {
    id, parent, depth, total: zeroes(), self: zeroes(), calls: zeroes(), isEstimate: false, nodes: [], start: 0, end: 0,
  };
}

/**
 * @typedef {object} Direction
 * @property {(root: Frame, nodes: number[]) => void} begin Gives the root the nodes of its function.
 * @property {(frame: Frame, childFor: (id: number) => Frame, children: Frame[]) => void} split
 *   Hands the frame's nodes on to its children, which `childFor` makes and adds to `children`.
 */

/** @param {Forest} forest @param {Frame} frame @param {number} node @param {number} cost */
function addFigures({ calls, estimates, runs }, frame, node, cost) {
  frame.total[runs[node]] += cost;
  frame.calls[runs[node]] += calls[node];
  if (estimates[node]) frame.isEstimate = true;
}

/** @param {Forest} forest @returns {Direction} */
function downwards(forest) {
  const { count, ids, ends, self, totals, runs } = forest;
  /** @param {Frame} frame @param {number} node */
  const add = (frame, node) => {
    addFigures(forest, frame, node, totals[node]);
    frame.self[runs[node]] += self[node];
    frame.nodes.push(node);
  };
  return {
    begin: (root, nodes) => nodes.forEach((node) => add(root, node)),
    split(frame, childFor) {
      for (const node of frame.id === ALL ? [-1] : frame.nodes) {
        const end = node < 0 ? count : ends[node];
        for (let child = node + 1; child < end; child = ends[child]) add(childFor(ids[child]), child);
      }
      frame.nodes = [];
    },
  };
}

/**
 * Follows the cost of each origin up through its callers. Splitting a frame takes each of its
 * origins one step further, and sorts its range by the function that they have reached.
 * @param {Forest} forest
 * @param {Float64Array} weights
 * @returns {Direction}
 */
function upwards(forest, weights) {
  const { count, ids, parents } = forest;
  const [origins, reached, sortedOrigins, sortedReached] = [0, 0, 0, 0].map(() => new Int32Array(count));
  return {
    begin(root, nodes) {
      root.end = root.id === ALL ? count : nodes.length;
      for (let i = 0; i < root.end; i++) origins[i] = reached[i] = root.id === ALL ? i : nodes[i];
      for (const node of nodes) addFigures(forest, root, node, weights[node]);
    },
    split({ id, start, end }, childFor, children) {
      for (let i = start; i < end; i++) {
        if (id !== ALL) reached[i] = parents[reached[i]];
        if (reached[i] < 0) continue;
        const child = childFor(ids[reached[i]]);
        addFigures(forest, child, origins[i], weights[origins[i]]);
        child.end++;
      }
      let next = start;
      for (const child of children) {
        child.start = next;
        next += child.end;
        child.end = child.start;
      }
      for (let i = start; i < end; i++) {
        if (reached[i] < 0) continue;
        const place = childFor(ids[reached[i]]).end++;
        sortedOrigins[place] = origins[i];
        sortedReached[place] = reached[i];
      }
      origins.set(sortedOrigins.subarray(start, next), start);
      reached.set(sortedReached.subarray(start, next), start);
    },
  };
}

/**
 * With a focus, the root is that function, and an inverted graph follows its inclusive cost up to
 * its callers. Without, it follows the self cost of every function.
 * @param {Forest} forest
 * @param {number} focus A function, or ALL.
 * @param {boolean} isInverted
 */
export function makeFrames(forest, focus, isInverted) {
  const { count, ends, self, totals, runs } = forest;
  const direction = isInverted ? upwards(forest, focus === ALL ? self : totals) : downwards(forest);
  // While a frame's children are found: where each function's child is among them, from 1.
  const places = new Int32Array(functions.length);

  /**
   * The costliest first.
   * @param {Frame} frame
   */
  function childrenOf(frame) {
    if (frame.children) return frame.children;
    /** @type {Frame[]} */
    const children = [];
    direction.split(frame, (id) => {
      if (places[id] === 0) places[id] = children.push(emptyFrame(id, frame));
      return children[places[id] - 1];
    }, children);
    for (const { id } of children) places[id] = 0;
    frame.children = children.sort((a, b) => Math.max(...b.total) - Math.max(...a.total));
    return frame.children;
  }

  const root = emptyFrame(focus, null);
  direction.begin(root, focus === ALL ? [] : findOutermost(forest, (id) => id === focus));
  if (focus === ALL) for (let node = 0; node < count; node = ends[node]) root.total[runs[node]] += totals[node];
  return { root, childrenOf };
}
