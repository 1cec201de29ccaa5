// SPDX-License-Identifier: GPL-2.0-or-later
// The timeline's data, as a lane for each thread. cli/html/timeline_data.h lists the columns.
import { functions, unpack, visitRows } from "./data.js";

/**
 * Everything that lies on the axis. Those of one list are in order, and do not overlap.
 * @typedef {{start: number, end: number}} Span
 * @typedef {Span & {id: number, length: number, critical: number}} Call
 * @typedef {Span & {criticalEnd: number, wait: number, reason: string, cause: Lane | undefined}} Stretch
 * @typedef {Span & {name: string}} Syscall
 */

/**
 * @typedef {object} Lane
 * @property {TimelineData["lanes"][0]} facts
 * @property {Call[]} calls Each before those that it makes, so these do overlap.
 * @property {Call[][]} rows By depth.
 * @property {Stretch[]} stretches
 * @property {Syscall[]} syscalls
 * @property {boolean} isOpen Whether its rows are shown.
 * @property {number} top In pixels.
 */

const MOST_OPEN_AT_FIRST = 8;

/** @param {TimelineData} timeline */
export async function loadLanes(timeline) {
  const isOpen = timeline.lanes.length <= MOST_OPEN_AT_FIRST;
  /** @type {Lane[]} */
  const lanes = timeline.lanes.map((facts) =>
    ({ facts, calls: [], rows: [], stretches: [], syscalls: [], isOpen, top: 0 }));
  /** @param {TableId} table @param {number} plain @param {(row: Float64Array) => void} visit */
  const read = async (table, plain, visit) => visitRows(await unpack(table), { plain, costs: 0 }, [], visit);
  await read(timeline.calls, 6, ([lane, id, step, width, length, critical]) => {
    const { calls } = lanes[lane];
    const start = step + (calls.length ? calls[calls.length - 1].start : 0);
    calls.push({ start, end: start + width, id, length, critical });
  });
  await read(timeline.stretches, 7, ([lane, start, end, criticalEnd, wait, reason, cause]) =>
    lanes[lane].stretches.push(
      { start, end, criticalEnd, wait, reason: timeline.reasons[reason], cause: lanes[cause - 1] }));
  await read(timeline.syscalls, 3, ([lane, time, name]) =>
    lanes[lane].syscalls.push({ start: time, end: time, name: timeline.syscallNames[name] }));
  for (const lane of lanes) lane.syscalls.sort((a, b) => a.start - b.start);
  return lanes;
}

/** @param {Lane} lane @param {boolean} hides */
export function fillRows(lane, hides) {
  /** @type {number[]} */
  const ends = [];
  lane.rows = [];
  for (const call of lane.calls) {
    if (hides && functions[call.id].isHidden) continue;
    while (ends.length && ends[ends.length - 1] <= call.start) ends.pop();
    if (ends.length === lane.rows.length) lane.rows.push([]);
    lane.rows[ends.length].push(call);
    ends.push(call.end);
  }
}

/**
 * The index of the first span that ends after the time, or else their number.
 * @param {Span[]} spans
 * @param {number} time
 */
export function firstAfter(spans, time, low = 0) {
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (spans[middle].end > time) high = middle;
    else low = middle + 1;
  }
  return low;
}
