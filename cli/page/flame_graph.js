// SPDX-License-Identifier: GPL-2.0-or-later
// Draws a tree of frames, with parents above children. Only frames that are in view and wide enough
// to see become elements, so drawing takes the same time however many stacks there are. Nothing
// recurses, since stacks can be deeper than JavaScript's own.
import { element, make, makePacer } from "./dom.js";

const ROW_HEIGHT = 20;
const MIN_FRAME_WIDTH = 1;
const MIN_CAPTION_WIDTH = 24;
const CHARACTER_WIDTH = 6.6;
const CALLERS_IN_SIGHT = 3;
const REDRAW_MS = 300;

/**
 * What a view says about its frames.
 * @template Frame
 * @typedef {object} FlameSource
 * @property {(frame: Frame) => Frame[]} children
 * @property {(frame: Frame) => number} weight
 * @property {(frame: Frame, room: number) => string} caption
 * @property {(frame: Frame) => string} colour
 * @property {(frame: Frame) => boolean} isMatch
 * @property {(frame: Frame) => [string, string]} describe Its name and its figures.
 * @property {(frame: Frame) => void} choose
 */

/** @param {string} name @param {boolean} isGrey */
export function colourByName(name, isGrey = false) {
  let hash = 0;
  for (let i = 0; i < name.length; i++) hash = (Math.imul(hash, 31) + name.charCodeAt(i)) >>> 0;
  if (isGrey) return `hsl(215 16% ${76 + (hash % 12)}%)`;
  return `hsl(${14 + (hash % 38)} 92% ${64 + ((hash >>> 8) % 12)}%)`;
}

/**
 * By the root of the relative change, so that a few percent already show.
 * @param {number} now
 * @param {number} before
 */
export function colourByChange(now, before) {
  if (now === before) return "hsl(0 0% 88%)";
  const change = Math.abs(now - before) / Math.max(now, before);
  return `hsl(${now > before ? 4 : 212} 90% ${92 - 30 * Math.sqrt(change)}%)`;
}

/** @param {[string, string]} description @param {number} x @param {number} y */
export function showTip([name, figures], x, y) {
  const tip = element("tip");
  tip.hidden = false;
  element("tip-name").textContent = name;
  element("tip-figures").textContent = figures;
  const fitsBelow = y + 20 + tip.offsetHeight < innerHeight;
  tip.style.left = `${Math.max(0, Math.min(x + 12, innerWidth - tip.offsetWidth - 12))}px`;
  tip.style.top = `${fitsBelow ? y + 20 : y - tip.offsetHeight - 8}px`;
}

/**
 * Takes over the elements "view", "graph" and "tip".
 * @template {{parent: Frame | null, depth: number}} Frame
 * @param {FlameSource<Frame>} source
 */
export function makeFlameGraph(source) {
  /** @typedef {{frame: Frame, left: number, width: number}} Box */
  const view = element("view");
  const graph = element("graph");
  /** @type {WeakMap<EventTarget, Frame>} */
  const frames = new WeakMap();
  /** @type {Box[]} The zoomed frame first. */
  let boxes = [];
  /** @type {Box | undefined} Where the arrow keys are. */
  let cursor;
  let layouts = 0;

  /** @param {Box} box */
  function createBox(box) {
    const { frame, left, width } = box;
    const made = make("div", { className: "frame" });
    frames.set(made, frame);
    made.classList.toggle("caller", frame.depth < boxes[0].frame.depth);
    made.classList.toggle("match", source.isMatch(frame));
    made.classList.toggle("cursor", box === cursor);
    Object.assign(made.style, {
      left: `${left}px`,
      top: `${frame.depth * ROW_HEIGHT}px`,
      width: `${width}px`,
      background: source.colour(frame),
    });
    if (width >= MIN_CAPTION_WIDTH) made.textContent = source.caption(frame, (width - 6) / CHARACTER_WIDTH);
    return made;
  }

  function draw() {
    const first = Math.floor(view.scrollTop / ROW_HEIGHT);
    const last = Math.ceil((view.scrollTop + view.clientHeight) / ROW_HEIGHT);
    const visible = document.createDocumentFragment();
    for (const box of boxes)
      if (box.frame.depth >= first && box.frame.depth <= last) visible.append(createBox(box));
    graph.replaceChildren(visible);
  }

  /**
   * A formula that subtracts can give children more than their parent, and they are squeezed to fit.
   * @param {Box} box
   */
  function addChildren(box) {
    const children = source.children(box.frame);
    const sum = children.reduce((total, frame) => total + source.weight(frame), 0);
    const scale = box.width / Math.max(sum, source.weight(box.frame));
    let left = box.left;
    for (const frame of children) {
      const width = source.weight(frame) * scale;
      if (width >= MIN_FRAME_WIDTH) boxes.push({ frame, left, width });
      left += width;
    }
  }

  /** @param {Frame} zoomed @param {number} depth Of the lowest frame so far. */
  function refresh(zoomed, depth) {
    graph.style.height = `${(Math.max(depth, zoomed.depth) + 1) * ROW_HEIGHT}px`;
    draw();
  }

  /** @param {Frame} frame */
  function reveal(frame) {
    const top = frame.depth * ROW_HEIGHT;
    if (top < view.scrollTop || top > view.scrollTop + view.clientHeight / 2)
      view.scrollTop = top - CALLERS_IN_SIGHT * ROW_HEIGHT;
    draw();
  }

  /**
   * Lays the graph out row by row, with pauses, and draws what there is now and then.
   * @param {Frame} zoomed
   */
  async function show(zoomed) {
    const layout = ++layouts;
    const width = graph.clientWidth;
    const pacer = makePacer();
    boxes = [{ frame: zoomed, left: 0, width }];
    for (let frame = zoomed.parent; frame; frame = frame.parent) boxes.push({ frame, left: 0, width });
    cursor = undefined;
    element("tip").hidden = true;
    // Room below a deep frame lets it scroll to the top before its children are known.
    graph.style.minHeight = `${Math.max(0, (zoomed.depth - CALLERS_IN_SIGHT) * ROW_HEIGHT + view.clientHeight)}px`;
    refresh(zoomed, 0);
    reveal(zoomed);
    let drawnAt = 0;
    for (const box of boxes) {
      if (box.frame.depth >= zoomed.depth) addChildren(box);
      if (!pacer.isDue()) continue;
      if (performance.now() - drawnAt > REDRAW_MS) {
        refresh(zoomed, box.frame.depth + 1);
        drawnAt = performance.now();
      }
      await pacer.pause();
      if (layout !== layouts) return;
    }
    refresh(zoomed, boxes[boxes.length - 1].frame.depth);
  }

  /** Ends a layout that is still under way. */
  function stop() {
    layouts++;
  }

  /** @param {Box} from @param {string} key */
  function neighbour(from, key) {
    if (key === "ArrowUp") return boxes.find((box) => box.frame === from.frame.parent);
    if (key === "ArrowDown")
      return boxes.filter((box) => box.frame.parent === from.frame).sort((a, b) => b.width - a.width)[0];
    const row = boxes.filter((box) => box.frame.depth === from.frame.depth);
    return row[row.indexOf(from) + (key === "ArrowLeft" ? -1 : 1)];
  }

  /**
   * Returns whether the key was for the graph.
   * @param {string} key
   */
  function press(key) {
    if (key === "Enter" && cursor) {
      source.choose(cursor.frame);
      return true;
    }
    if (!key.startsWith("Arrow") || boxes.length === 0) return false;
    cursor = cursor ? neighbour(cursor, key) || cursor : boxes[0];
    const top = cursor.frame.depth * ROW_HEIGHT;
    view.scrollTop = Math.min(top, Math.max(view.scrollTop, top + 2 * ROW_HEIGHT - view.clientHeight));
    draw();
    const corner = graph.getBoundingClientRect();
    showTip(source.describe(cursor.frame), corner.left + cursor.left, corner.top + top + 4);
    return true;
  }

  graph.addEventListener("click", ({ target }) => {
    const frame = target && frames.get(target);
    if (frame) source.choose(frame);
  });
  addEventListener("mousemove", ({ target, clientX, clientY }) => {
    const frame = target && frames.get(target);
    if (frame) showTip(source.describe(frame), clientX, clientY);
    else element("tip").hidden = true;
  });
  view.addEventListener("scroll", draw);
  new ResizeObserver(() => {
    if (boxes.length === 0 || graph.clientWidth === 0) return;
    if (graph.clientWidth === boxes[0].width) draw();
    else show(boxes[0].frame);
  }).observe(view);
  return { show, stop, draw, press };
}
