// SPDX-License-Identifier: GPL-2.0-or-later
// Draws the lanes that are in view. Of the spans that end in one pixel only the first is drawn, so
// a picture takes about the same time however many there are.
import { captionOf, functions } from "./data.js";
import { grouped } from "./figures.js";
import { colourByName } from "./flame_graph.js";
import { firstAfter } from "./timeline_lanes.js";

/** @typedef {import("./timeline_lanes.js").Lane} Lane */

/**
 * @typedef {object} Sight
 * @property {number} from On the axis.
 * @property {number} to
 * @property {number} width In pixels, as are the next two.
 * @property {number} height
 * @property {number} scrolled
 * @property {(id: number) => boolean} isMarked
 */

export const AXIS_HEIGHT = 20;
export const TITLE_HEIGHT = 18;
export const HEAD_HEIGHT = 30; // The title, and the bar of work and waits.
export const ROW_HEIGHT = 16;
const BAR_HEIGHT = 10;
const LANE_GAP = 4;
const CHARACTER_WIDTH = 6.2;
const LONGEST_TITLE = 80;
const LEAST_CAPTION_WIDTH = 24;
const LEAST_ARROW_DISTANCE = 6;
const TICK_DISTANCE = 130;
const COLOURS = { work: "#7aa7d9", critical: "#e5392b", marked: "hsl(285 85% 76%)", caption: "#111" };

/** @param {Lane} lane */
export function heightOf(lane) {
  return HEAD_HEIGHT + (lane.isOpen ? lane.rows.length * ROW_HEIGHT : 0) + LANE_GAP;
}

/** @param {string} text @param {number} room */
function cut(text, room) {
  return text.length > room ? `${text.slice(0, room - 1)}\u2026` : text;
}

/** @type {string[]} */
const colours = [];

/** @param {number} id */
function colourOf(id) {
  colours[id] = colours[id] || colourByName(functions[id].name, functions[id].isHidden);
  return colours[id];
}

/** @param {CanvasRenderingContext2D} pen @param {Lane[]} lanes @param {Sight} sight */
export function drawChart(pen, lanes, sight) {
  const { from, to, width, height, scrolled } = sight;
  const scale = width / (to - from);
  const xOf = (/** @type {number} */ time) => Math.min(Math.max((time - from) * scale, -1), width + 1);
  const barOf = (/** @type {Lane} */ lane) => lane.top - scrolled + TITLE_HEIGHT;
  const ink = getComputedStyle(pen.canvas).color;

  /**
   * @template {import("./timeline_lanes.js").Span} Item
   * @param {Item[]} spans
   * @param {(span: Item) => void} visit
   */
  function visitInSight(spans, visit) {
    for (let i = firstAfter(spans, from); i < spans.length && spans[i].start < to;) {
      visit(spans[i]);
      i = firstAfter(spans, from + (Math.floor(xOf(spans[i].end)) + 1) / scale, i + 1);
    }
  }

  /** @param {number} start @param {number} end @param {number} y @param {number} tall */
  function fillSpan(start, end, y, tall) {
    pen.fillRect(xOf(start), y, Math.max(xOf(end) - xOf(start), 1), tall);
  }

  /** @param {import("./timeline_lanes.js").Call} call @param {number} y @param {Lane} lane */
  function drawCall(call, y, lane) {
    const wide = xOf(call.end) - xOf(call.start);
    pen.fillStyle = sight.isMarked(call.id) ? COLOURS.marked : colourOf(call.id);
    pen.fillRect(xOf(call.start), y, Math.max(wide - 1, 1), ROW_HEIGHT - 1);
    if (wide < LEAST_CAPTION_WIDTH) return;
    // The caption starts where the thread runs, and not in a gap.
    const stretch = lane.stretches[firstAfter(lane.stretches, Math.max(call.start, from))];
    const left = xOf(Math.max(call.start, stretch ? stretch.start : 0));
    const room = Math.floor((xOf(call.end) - left - 6) / CHARACTER_WIDTH);
    if (room < 2) return;
    pen.fillStyle = COLOURS.caption;
    pen.fillText(cut(captionOf(call.id, room), room), left + 3, y + 11);
  }

  /** @param {Lane} lane */
  function drawRows(lane) {
    const top = lane.top - scrolled + HEAD_HEIGHT;
    const last = Math.min(lane.rows.length, (height - top) / ROW_HEIGHT);
    for (let depth = Math.max(0, Math.floor(-top / ROW_HEIGHT)); depth < last; depth++)
      visitInSight(lane.rows[depth], (call) => drawCall(call, top + depth * ROW_HEIGHT, lane));
    // Calls that are open during a wait fade there.
    pen.save();
    pen.globalCompositeOperation = "destination-out";
    pen.fillStyle = "rgb(0 0 0 / 85%)";
    const fade = (/** @type {import("./timeline_lanes.js").Stretch} */ { start, wait }) =>
      pen.fillRect(xOf(start - wait), top, xOf(start) - xOf(start - wait), lane.rows.length * ROW_HEIGHT);
    visitInSight(lane.stretches, fade);
    const next = lane.stretches[firstAfter(lane.stretches, to)];
    if (next && next.start >= to) fade(next);
    pen.restore();
  }

  /** @param {Lane} lane */
  function drawHead(lane) {
    const y = barOf(lane);
    pen.fillStyle = ink;
    pen.fillText(`${lane.isOpen ? "\u25be" : "\u25b8"} ${cut(lane.facts.title, LONGEST_TITLE)}`, 4, y - 5);
    visitInSight(lane.stretches, ({ start, end, criticalEnd }) => {
      pen.fillStyle = COLOURS.work;
      fillSpan(start, end, y, BAR_HEIGHT);
      pen.fillStyle = COLOURS.critical;
      if (criticalEnd > start) fillSpan(start, criticalEnd, y, BAR_HEIGHT);
    });
    pen.fillStyle = ink;
    visitInSight(lane.syscalls, ({ start }) => pen.fillRect(xOf(start), y + BAR_HEIGHT - 3, 1, 4));
  }

  /** @type {Set<string>} */
  const drawnArrows = new Set();

  // A wait ends at the moment of its cause, so each arrow is upright. Many may look the same.
  /** @param {Lane} lane */
  function drawArrows(lane) {
    let lastX = -Infinity;
    const middleOf = (/** @type {Lane} */ own) => Math.min(Math.max(barOf(own) + BAR_HEIGHT / 2, -1), height + 20);
    visitInSight(lane.stretches, ({ start, criticalEnd, cause }) => {
      const x = Math.round(xOf(start)) + 0.5;
      if (!cause || start < from || x - lastX < LEAST_ARROW_DISTANCE) return;
      const [tail, head] = [middleOf(cause), middleOf(lane)];
      if (Math.max(tail, head) < 0 || Math.min(tail, head) > height) return;
      lastX = x;
      const look = `${x} ${tail} ${head} ${criticalEnd > start}`;
      if (drawnArrows.has(look)) return;
      drawnArrows.add(look);
      const back = tail < head ? -7 : 7;
      pen.fillStyle = criticalEnd > start ? COLOURS.critical : ink;
      pen.globalAlpha = criticalEnd > start ? 1 : 0.5;
      pen.fillRect(x - 0.5, tail, 1, head - tail);
      if (head >= 0 && head <= height) pen.fill(new Path2D(`M${x} ${head + back / 2}l-3.5 ${back}h7z`));
    });
    pen.globalAlpha = 1;
  }

  function drawAxis() {
    const least = Math.max(TICK_DISTANCE / scale, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) || 10);
    pen.clearRect(0, 0, width, AXIS_HEIGHT);
    pen.fillStyle = ink;
    for (let tick = Math.ceil(from / step); tick <= to / step && tick < from / step + width; tick++) {
      pen.fillRect(xOf(tick * step), 2, 1, AXIS_HEIGHT - 4);
      pen.fillText(grouped(tick * step), xOf(tick * step) + 4, 13);
    }
  }

  pen.clearRect(0, 0, width, height);
  pen.font = "11px system-ui, sans-serif";
  for (const lane of lanes) {
    if (lane.top - scrolled > height || lane.top + heightOf(lane) < scrolled) continue;
    if (lane.isOpen) drawRows(lane);
    drawHead(lane);
  }
  lanes.forEach(drawArrows);
  drawAxis();
}
