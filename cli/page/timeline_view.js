// SPDX-License-Identifier: GPL-2.0-or-later
// The timeline: a flame chart for each thread, to zoom and to pan. What is in sight stays while
// other views are shown, so that Back returns to it.
import { choosing, functionIn, goTo } from "./address.js";
import { data, findMatches, functions } from "./data.js";
import { element, isForOthers, make } from "./dom.js";
import { grouped, note, share } from "./figures.js";
import { showTip } from "./flame_graph.js";
import { AXIS_HEIGHT, HEAD_HEIGHT, ROW_HEIGHT, TITLE_HEIGHT, drawChart, heightOf } from "./timeline_chart.js";
import { fillRows, firstAfter, loadLanes } from "./timeline_lanes.js";

/** @typedef {import("./timeline_lanes.js").Lane} Lane */

const NARROWEST = 100; // Instructions in sight.
const LEAST_DRAG = 4;
const KEY_ZOOM = 1.5;
const KEY_PAN = 0.2;
const WHEEL_PIXELS_TO_DOUBLE = 200;

const whole = Math.max(data.timeline ? data.timeline.criticalPath : 0, 1);
const canvas = make("canvas", { id: "chart" });
const spacer = make("div", {}, canvas);
const scroller = make("div", { id: "timeline" }, spacer);
/** @type {import("./timeline_chart.js").Sight} */
const sight = { from: 0, to: whole, width: 1, height: 1, scrolled: 0, isMarked: () => false };
/** @type {Promise<Lane[]> | undefined} */
let loading;
/** @type {Lane[]} */
let lanes = [];
let isDrawDue = false;
/** @type {{x: number, y: number, from: number, scrolled: number, hasMoved: boolean} | undefined} */
let drag;

function draw() {
  isDrawDue = false;
  const pen = canvas.getContext("2d");
  if (!pen || !scroller.clientWidth) return;
  Object.assign(sight, { width: scroller.clientWidth, height: scroller.clientHeight, scrolled: scroller.scrollTop });
  Object.assign(canvas, { width: sight.width * devicePixelRatio, height: sight.height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${sight.width}px`, height: `${sight.height}px` });
  const [from, to] = [sight.from, sight.to].map((time) => grouped(Math.round(time)));
  canvas.setAttribute("aria-label", `Instructions ${from} to ${to}`);
  pen.scale(devicePixelRatio, devicePixelRatio);
  drawChart(pen, lanes, sight);
}

function drawSoon() {
  if (!isDrawDue) requestAnimationFrame(draw);
  isDrawDue = true;
}

function stackLanes() {
  let top = AXIS_HEIGHT;
  for (const lane of lanes) {
    lane.top = top;
    top += heightOf(lane);
  }
  spacer.style.height = `${top}px`;
  drawSoon();
}

/** @param {number} from */
function look(from, span = sight.to - sight.from) {
  sight.from = Math.max(0, Math.min(from, whole - span));
  sight.to = sight.from + span;
  element("tip").hidden = true;
  drawSoon();
}

/** @param {number} factor @param {number} fixed The share of the width that stays in place. */
function zoom(factor, fixed = 0.5) {
  const span = sight.to - sight.from;
  const next = Math.min(whole, Math.max(span / factor, NARROWEST));
  look(sight.from + fixed * (span - next), next);
}

/** @param {MouseEvent} event */
function findUnder({ offsetX, offsetY }) {
  const y = offsetY + sight.scrolled;
  const lane = offsetY < AXIS_HEIGHT ? undefined : lanes.find((own) => y < own.top + heightOf(own));
  const pixel = (sight.to - sight.from) / sight.width;
  const time = sight.from + offsetX * pixel;
  if (!lane) return undefined;
  const row = lane.isOpen ? lane.rows[Math.floor((y - lane.top - HEAD_HEIGHT) / ROW_HEIGHT)] || [] : [];
  const call = row[firstAfter(row, time)];
  return { lane, time, pixel, below: y - lane.top, call: call && call.start <= time + pixel ? call : undefined };
}

/** @param {Lane} lane @param {number} time @param {number} pixel @returns {[string, string] | undefined} */
function describeBar(lane, time, pixel) {
  const syscall = lane.syscalls[firstAfter(lane.syscalls, time - 2 * pixel)];
  if (syscall && syscall.start <= time + 2 * pixel)
    return [`System call ${syscall.name}`, "It can block, and takes no time here."];
  const stretch = lane.stretches[firstAfter(lane.stretches, time)];
  if (!stretch || time < stretch.start - stretch.wait) return undefined;
  if (time < stretch.start)
    return [`Waiting: ${stretch.reason}`,
      `For ${grouped(stretch.wait)} instructions${stretch.cause ? `\nEnded by ${stretch.cause.facts.title}` : ""}`];
  return [time < stretch.criticalEnd ? "Running on the critical path" : "Running",
    `From ${grouped(stretch.start)} to ${grouped(stretch.end)}`];
}

/** @param {MouseEvent} event @returns {[string, string] | undefined} */
function describe(event) {
  const under = findUnder(event);
  if (!under) return undefined;
  const { lane, time, pixel, below, call } = under;
  const critical = (/** @type {number} */ count) => `On the critical path ${grouped(count)} (${share(count, whole)})`;
  if (below < TITLE_HEIGHT)
    return [lane.facts.title, `Work ${grouped(lane.facts.work)}\n${critical(lane.facts.critical)}`];
  if (!call) return below < HEAD_HEIGHT ? describeBar(lane, time, pixel) : undefined;
  return [functions[call.id].name, `Start ${grouped(call.start)}\nInstructions ${grouped(call.length)}\n` +
    `Waiting ${grouped(call.end - call.start - call.length)}\n${critical(call.critical)}`];
}

/** @param {MouseEvent} event */
function click(event) {
  const under = findUnder(event);
  if (under && under.call) {
    goTo({ view: "calls", ...choosing(under.call.id) });
  } else if (under && under.below < HEAD_HEIGHT) {
    under.lane.isOpen = !under.lane.isOpen;
    stackLanes();
  }
}

/** @param {MouseEvent} event */
function move(event) {
  if (drag && event.buttons) {
    drag.hasMoved = drag.hasMoved || Math.hypot(event.clientX - drag.x, event.clientY - drag.y) >= LEAST_DRAG;
    if (!drag.hasMoved) return;
    scroller.scrollTop = drag.scrolled - (event.clientY - drag.y);
    look(drag.from - ((event.clientX - drag.x) * (sight.to - sight.from)) / sight.width);
    return;
  }
  const description = event.target === canvas && describe(event);
  if (description) showTip(description, event.clientX, event.clientY);
}

// A plain wheel scrolls through the lanes. A pinch arrives as a wheel with Ctrl.
/** @param {WheelEvent} event */
function turnWheel(event) {
  const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
  if (ctrlKey || metaKey) zoom(2 ** (-deltaY / WHEEL_PIXELS_TO_DOUBLE), event.offsetX / sight.width);
  else if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
    look(sight.from + ((deltaX || deltaY) * (sight.to - sight.from)) / sight.width);
  else return;
  event.preventDefault();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  "+": () => zoom(KEY_ZOOM),
  "=": () => zoom(KEY_ZOOM),
  "-": () => zoom(1 / KEY_ZOOM),
  0: () => look(0, whole),
  ArrowLeft: () => look(sight.from - KEY_PAN * (sight.to - sight.from)),
  ArrowRight: () => look(sight.from + KEY_PAN * (sight.to - sight.from)),
  ArrowUp: () => (scroller.scrollTop -= HEAD_HEIGHT),
  ArrowDown: () => (scroller.scrollTop += HEAD_HEIGHT),
};

function listen() {
  canvas.addEventListener("mousedown", ({ clientX, clientY }) =>
    (drag = { x: clientX, y: clientY, from: sight.from, scrolled: scroller.scrollTop, hasMoved: false }));
  canvas.addEventListener("click", (event) => (drag && drag.hasMoved ? undefined : click(event)));
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  addEventListener("mousemove", move);
  addEventListener("mouseup", () => setTimeout(() => (drag = undefined)));
  addEventListener("keydown", (event) => {
    if (!scroller.isConnected || isForOthers(event)) return;
    if (event.key in KEYS) KEYS[event.key]();
    else if (event.key === "Escape") KEYS[0]();
  });
  scroller.addEventListener("scroll", drawSoon);
  new ResizeObserver(() => {
    if (scroller.isConnected) scroller.scrollTop = sight.scrolled;
    drawSoon();
  }).observe(scroller);
  new MutationObserver(drawSoon).observe(document.documentElement, { attributeFilter: ["data-theme"] });
}

/** @param {TimelineData} timeline */
function makeSummary({ work, lockName, lockHeld }) {
  const button = (/** @type {string} */ text, /** @type {() => void} */ onclick) => make("button", { onclick }, text);
  const openAll = (/** @type {boolean} */ isOpen) => () => {
    lanes.forEach((lane) => (lane.isOpen = isOpen));
    stackLanes();
  };
  const bound =
    lockHeld > whole ? `, and ${(work / lockHeld).toFixed(2)} since one thread at a time holds ${lockName}` : "";
  const summary = note(`Work ${grouped(work)}`);
  summary.append(make("span", { className: "critical" }, `Critical path ${grouped(whole)}`),
    make("span", {}, `Speed-up at most ${(work / whole).toFixed(2)}${bound}`),
    make("span", {}, button("+", KEYS["+"]), button("\u2212", KEYS["-"]), button("Whole run", KEYS[0]),
      button("Open all", openAll(true)), button("Close all", openAll(false))));
  summary.classList.add("controls");
  return summary;
}

/** @type {import("./views.js").View} */
export async function timelineView({ address }) {
  const { timeline } = data;
  if (!timeline) return [];
  if (!loading) listen();
  loading = loading || loadLanes(timeline);
  lanes = await loading;
  lanes.forEach((lane) => fillRows(lane, address.hide === "1"));
  const matches = address.search ? findMatches(address.search) : [];
  const chosen = address.search ? -1 : functionIn(address.fn);
  sight.isMarked = (id) => id === chosen || matches[id] === true;
  stackLanes();
  const help = note("Drag to pan; Ctrl and the wheel, or + and \u2212, to zoom. Click a call for its function, and a " +
    `title to open its thread. Calls below ${grouped(timeline.threshold)} instructions are left out. ` +
    timeline.caveat);
  const doubts = timeline.doubts.map((doubt) => make("p", { className: "note worse" }, `Warning: ${doubt}.`));
  return [make("div", { id: "timeline-view" }, makeSummary(timeline), ...doubts, scroller, help)];
}
