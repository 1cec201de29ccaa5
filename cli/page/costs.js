// SPDX-License-Identifier: GPL-2.0-or-later
// The costs of the parts that the address selects, in its event.
import { data, decimals, unpack, visitRows } from "./data.js";

/** @typedef {import("./address.js").Address} Address */
/** @typedef {{id: number, self: Pair, inclusive: Pair, calls: Pair, isEstimate: boolean}} FunctionCosts */
/** @typedef {ReturnType<typeof select>} Selection */

/** @param {PageData["metrics"][0]} metric @param {number} run */
function weightsOf(metric, run) {
  return metric.weights[run].map((weight) => weight * 10 ** (decimals - data.runs[run].decimals));
}

/**
 * A difference of events below zero counts as 0.
 * @param {Pair} pair
 * @returns {Pair}
 */
export function atLeastZero([now, before]) {
  return [Math.max(now, 0), Math.max(before, 0)];
}

/** @param {Pair} pair */
export function sizeOfChange(pair) {
  const [now, before] = atLeastZero(pair);
  return Math.abs(now - before);
}

/** @param {Address} address */
export function select(address) {
  const metric = data.metrics.find(({ name }) => name === address.event) || data.metrics[0];
  const fits = (/** @type {string} */ wanted, /** @type {number} */ own) => !wanted || Number(wanted) === own;
  const parts = data.runs.flatMap((run, index) => run.parts
    .filter((part) => fits(address.process, part.process) && fits(address.part, part.number) &&
      fits(address.thread, part.thread))
    .map((part) => ({ part, run: index, weights: weightsOf(metric, index) })));
  /** @type {Pair} */
  const total = [0, 0];
  for (const { part, run, weights } of parts)
    total[run] += part.totals.reduce((sum, cost, event) => sum + cost * weights[event], 0);
  const hides = address.hide === "1";
  const key = JSON.stringify([metric.name, address.process, address.part, address.thread, hides]);
  return { event: metric.name, parts, total: atLeastZero(total), hides, key };
}

/**
 * Visits the rows of one table of each selected part.
 * @param {Selection} selection
 * @param {(tables: Tables, part: Part) => TableId | undefined} choose
 * @param {{plain: number, costs: number}} shape
 * @param {(row: Float64Array, run: number) => void} visit
 */
export async function visitParts(selection, choose, shape, visit) {
  const tables = await Promise.all(selection.parts.map(({ part }) => {
    const id = choose(selection.hides ? part.hidden : part.plain, part);
    return id === undefined ? new Uint8Array() : unpack(id);
  }));
  for (const [i, { run, weights }] of selection.parts.entries())
    await visitRows(tables[i], shape, weights, (row) => visit(row, run));
}

/**
 * The entry with this key, which is made if need be.
 * @template Key, Value
 * @param {Map<Key, Value>} map
 * @param {Key} key
 * @param {() => NonNullable<Value>} create
 */
export function entryOf(map, key, create) {
  const value = map.get(key) || create();
  map.set(key, value);
  return value;
}

/** @returns {Pair} */
export function zeroes() {
  return [0, 0];
}

/** @param {number} id @returns {FunctionCosts} */
export function noCosts(id) {
  return { id, self: zeroes(), inclusive: zeroes(), calls: zeroes(), isEstimate: false };
}

/**
 * Keeps the result for the last selection.
 * @template Result
 * @param {(selection: Selection) => Result} compute
 */
export function remembering(compute) {
  /** @type {{key: string, result: Result} | undefined} */
  let last;
  return (/** @type {Selection} */ selection) => {
    if (!last || last.key !== selection.key) last = { key: selection.key, result: compute(selection) };
    return last.result;
  };
}

export const sumFunctions = remembering(async (selection) => {
  /** @type {Map<number, FunctionCosts>} */
  const sums = new Map();
  await visitParts(selection, (tables) => tables.functions, { plain: 3, costs: 2 },
    ([id, calls, isEstimate, self, inclusive], run) => {
      const sum = entryOf(sums, id, () => noCosts(id));
      sum.calls[run] += calls;
      sum.self[run] += self;
      sum.inclusive[run] += inclusive;
      if (isEstimate) sum.isEstimate = true;
    });
  return sums;
});
