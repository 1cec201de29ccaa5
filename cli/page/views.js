// SPDX-License-Identifier: GPL-2.0-or-later
// The views of the page, in the order of their tabs and keys.
import { readAddress } from "./address.js";
import { assemblyView } from "./assembly_view.js";
import { dataView, hasData } from "./data_view.js";
import { data } from "./data.js";
import { flameView } from "./flame_views.js";
import { sourceView } from "./source_view.js";
import { callsView, functionsView } from "./table_views.js";
import { timelineView } from "./timeline_view.js";

/**
 * @typedef {object} Scene
 * @property {import("./address.js").Address} address
 * @property {import("./costs.js").Selection} selection
 * @property {number} chosen The function that the address names, or else the most notable.
 * @property {import("./costs.js").FunctionCosts} costs
 * @property {() => boolean} isCurrent Whether the address is still this one.
 * @property {(above: Node[]) => void} showGraph
 */

/** @typedef {(scene: Scene) => Promise<Node[]>} View */

/**
 * A view is either of the whole profile, and can be searched, or of the chosen function. The arrow
 * keys scroll a listing, and go from function to function elsewhere.
 * @type {{name: string, title: string, show: View, isOfWhole?: boolean, isListing?: boolean}[]}
 */
export const VIEWS = [
  { name: "functions", title: "Functions", show: functionsView, isOfWhole: true },
  { name: "calls", title: "Callers and callees", show: callsView },
  { name: "flame", title: "Flame graph", show: flameView, isOfWhole: true },
  { name: "inverted", title: "Inverted", show: flameView, isOfWhole: true },
  { name: "source", title: "Source", show: sourceView, isListing: true },
  { name: "assembly", title: "Assembly", show: assemblyView, isListing: true },
  ...(hasData ? [{ name: "data", title: "Data", show: dataView, isOfWhole: true, isListing: true }] : []),
  ...(data.timeline ? [{ name: "timeline", title: "Timeline", show: timelineView, isOfWhole: true }] : []),
];

export function currentView() {
  return VIEWS.find(({ name }) => name === readAddress().view) || VIEWS[0];
}

/**
 * The changes that open a view. Calls stay joined only while their function is the chosen one.
 * @param {string} view
 */
export function opening(view) {
  const { fn, focus } = readAddress();
  return { view, zoom: "", sort: "", focus: focus === fn ? focus : "" };
}
