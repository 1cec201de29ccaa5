// SPDX-License-Identifier: GPL-2.0-or-later
// Shows the view that the address asks for.
import { functionIn, readAddress } from "./address.js";
import { noCosts, select, sizeOfChange, sumFunctions } from "./costs.js";
import { NEW, functions, hasBase } from "./data.js";
import { element } from "./dom.js";
import { note } from "./figures.js";
import { flame } from "./flame_views.js";
import { setUpHeader, showHeader } from "./header.js";
import { setUpKeys } from "./keys.js";
import { leavePlace, returnToPlace } from "./places.js";
import { currentView } from "./views.js";

/** @typedef {import("./costs.js").FunctionCosts} FunctionCosts */

/**
 * The function with the largest change, or else the costliest.
 * @param {Map<number, FunctionCosts>} sums
 */
function findMostNotable(sums) {
  const change = (/** @type {FunctionCosts} */ { self }) => (hasBase ? sizeOfChange(self) : 0);
  return [...sums.values()].reduce((a, b) => ((change(b) - change(a) || b.self[NEW] - a.self[NEW]) > 0 ? b : a),
    noCosts(0)).id;
}

/**
 * A hidden function has no cost of its own, so whatever is about it is shown with nothing hidden.
 * @param {import("./address.js").Address} address
 */
async function choose(address) {
  const selection = select(address);
  const sums = await sumFunctions(selection);
  const named = functionIn(address.fn);
  const chosen = named < 0 ? findMostNotable(sums) : named;
  const notes = address.fn && named < 0 ? ["The function that the address names is not in this profile."] : [];
  if (!selection.hides || named < 0 || !functions[named].isHidden)
    return { selection, chosen, costs: sums.get(chosen) || noCosts(chosen), isEmpty: sums.size === 0, notes };
  const plain = select({ ...address, hide: "0" });
  const isAboutIt = !currentView().isOfWhole || address.focus === address.fn;
  if (currentView().name !== "functions")
    notes.push(isAboutIt ? "This function is hidden, so this view shows it with nothing hidden."
      : "This function is hidden, so in the graph its cost is in its callers.");
  const costs = (await sumFunctions(plain)).get(chosen) || noCosts(chosen);
  return { selection: isAboutIt ? plain : selection, chosen, costs, isEmpty: sums.size === 0, notes };
}

let renderings = 0;

async function render() {
  const rendering = ++renderings;
  const isCurrent = () => rendering === renderings;
  document.body.setAttribute("aria-busy", "true");
  leavePlace();
  flame.stop();
  const address = readAddress();
  const { selection, chosen, costs, isEmpty, notes } = await choose(address);
  if (!isCurrent()) return;
  let hasGraph = false;
  const showContent = (/** @type {Node[]} */ content) => {
    element("view").hidden = !hasGraph;
    element("content").replaceChildren(...(isEmpty ? [] : notes).map((text) => note(text)), ...content);
  };
  const showGraph = (/** @type {Node[]} */ above) => {
    hasGraph = true;
    showContent(above);
  };
  const scene = { address, selection, chosen, costs, isCurrent, showGraph };
  showHeader(scene);
  const content = isEmpty ? [note("Nothing ran here.")] : await currentView().show(scene);
  if (!isCurrent()) return;
  if (!hasGraph) showContent(content);
  element("tip").hidden = true;
  if (!returnToPlace()) {
    const marked = document.querySelector(".marked");
    element("content").scrollTop = 0;
    if (marked) marked.scrollIntoView({ block: "center" });
  }
  if (hasGraph) flame.draw();
  document.body.removeAttribute("aria-busy");
}

// An old browser or a damaged file must not leave a page that only seems busy.
async function renderOrExplain() {
  try {
    await render();
  } catch (error) {
    element("view").hidden = true;
    element("content").replaceChildren(note(`This view failed. The page may be damaged, or the browser old. ${error}`));
    document.body.removeAttribute("aria-busy");
    throw error;
  }
}

setUpHeader();
setUpKeys();
addEventListener("hashchange", renderOrExplain);
renderOrExplain();
