// SPDX-License-Identifier: GPL-2.0-or-later
// The profile that is embedded in the page. Its tables are unpacked when a view first needs them.
import { element, makePacer } from "./dom.js";

export const NEW = 0;
export const BASE = 1;
export const UNKNOWN = "???";

/** @type {PageData} */
export const data = JSON.parse(element("data").textContent || "");
export const hasBase = data.runs.length > 1;
export const hasCalls = data.runs.every((run) => run.hasCalls);
/** Costs are whole numbers of units of 10^-decimals, so that fractions add up exactly. */
export const decimals = Math.max(...data.runs.map((run) => run.decimals));
export const functions = data.functions.map(([key, file, object, isHidden, name, ...captions]) => ({
  key, captions, name: name || captions[0], file: data.paths[file], object: data.paths[object], isHidden: isHidden > 0,
}));

/**
 * The longest caption that fits, or else the shortest.
 * @param {number} id
 * @param {number} room In characters.
 */
export function captionOf(id, room) {
  const { captions } = functions[id];
  return captions.find((caption) => caption.length <= room) || captions[captions.length - 1];
}

const shortPaths = new Map(data.paths.map((path, index) => [path, data.shortPaths[index]]));

/** @param {string} path */
export function shortPath(path) {
  return shortPaths.get(path) || path;
}

/**
 * Where a function is from, in a word.
 * @param {number} id
 */
export function placeOf(id) {
  const { file, object } = functions[id];
  return shortPath(file === UNKNOWN ? object : file).replace(UNKNOWN, "");
}

/**
 * For each function, whether the text is in any way in which the page shows it, with its place or without.
 * @param {string} text
 */
export function findMatches(text) {
  const squeeze = (/** @type {string} */ words) => words.toLowerCase().replace(/\s+/g, "");
  const wanted = squeeze(text);
  return functions.map(({ name, captions }, id) =>
    !wanted || [name, ...captions].some((form) => squeeze(form + placeOf(id)).includes(wanted)));
}

/** @type {Map<TableId, Promise<ArrayBuffer>>} */
const unpacked = new Map();

/**
 * A plain loop, since Uint8Array.from takes seconds for the megabytes of a large tree.
 * @param {string} base64
 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {TableId} id */
export async function unpack(id) {
  let bytes = unpacked.get(id);
  if (!bytes) {
    const packed = decode(element(`table${id}`).textContent || "");
    bytes = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    unpacked.set(id, bytes);
  }
  return new Uint8Array(await bytes);
}

/** @param {TableId} id */
export async function unpackJson(id) {
  return JSON.parse(new TextDecoder().decode(await unpack(id)));
}

/**
 * Visits the rows of a table, which has `plain` numbers and then `costs` lists of events in each.
 * The visitor gets one number for each list, by the weights, in an array that is used again. A
 * formula can make it negative, and only a finished sum may be cut off at 0.
 * @param {Uint8Array} bytes Numbers, seven bits at a time with the lowest first.
 * @param {{plain: number, costs: number}} shape
 * @param {number[]} weights
 * @param {(row: Float64Array) => void} visit
 */
export async function visitRows(bytes, { plain, costs }, weights, visit) {
  const BYTES_AT_ONCE = 1 << 18;
  const row = new Float64Array(plain + costs);
  let next = 0;
  const take = () => {
    let number = 0;
    let scale = 1;
    for (; bytes[next] >= 128; scale *= 128) number += (bytes[next++] - 128) * scale;
    return number + bytes[next++] * scale;
  };
  const visitUpTo = (/** @type {number} */ end) => {
    while (next < end) {
      for (let i = 0; i < plain; i++) row[i] = take();
      for (let i = 0; i < costs; i++) {
        let cost = 0;
        for (let event = 0; event < weights.length; event++) cost += weights[event] * take();
        row[plain + i] = cost;
      }
      visit(row);
    }
  };
  const pacer = makePacer();
  while (next < bytes.length) {
    if (pacer.isDue()) await pacer.pause();
    visitUpTo(Math.min(next + BYTES_AT_ONCE, bytes.length));
  }
}
