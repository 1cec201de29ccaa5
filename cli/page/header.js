// SPDX-License-Identifier: GPL-2.0-or-later
// What is around a view: the title, the choices, the tabs, the chosen function and the foot.
import { goTo, linkTo, readAddress } from "./address.js";
import { select } from "./costs.js";
import { BASE, NEW, UNKNOWN, captionOf, data, functions, hasBase, hasCalls, shortPath } from "./data.js";
import { element, input, make } from "./dom.js";
import { describeCalls, describeCost, grouped, note } from "./figures.js";
import { VIEWS, currentView, opening } from "./views.js";

const HEADING_ROOM = 130;

/** @type {{id: "process" | "part" | "thread", all: string, describe: (part: Part) => [number, string]}[]} */
const FILTERS = [
  { id: "process", all: "All processes", describe: (part) => [part.process, part.processName] },
  { id: "part", all: "All parts", describe: (part) => [part.number, part.partName] },
  { id: "thread", all: "All threads", describe: (part) => [part.thread, part.threadName] },
];

/**
 * Each choice comes with the total that it would leave.
 * @param {import("./address.js").Address} address
 */
function showFilters(address) {
  for (const { id, all, describe } of FILTERS) {
    const names = new Map(data.runs[NEW].parts.map(describe).sort(([a], [b]) => a - b));
    const totals = new Map();
    for (const { part, run, weights } of select({ ...address, [id]: "" }).parts) {
      const [value] = describe(part);
      const cost = part.totals.reduce((sum, count, event) => sum + count * weights[event], 0);
      if (run === NEW) totals.set(value, (totals.get(value) || 0) + cost);
    }
    element(id).replaceChildren(new Option(all, ""), ...[...names].map(([value, name]) =>
      new Option(`${name} (${grouped(Math.max(totals.get(value) || 0, 0))})`, String(value))));
    element(id).hidden = names.size < 2;
    input(id).value = address[id];
  }
}

/** @param {number} chosen @param {import("./costs.js").FunctionCosts} costs @param {number} whole */
function showChosen(chosen, costs, whole) {
  element("chosen").hidden = currentView() === VIEWS[0] || currentView().name === "data" || functions.length === 0;
  if (functions.length === 0) return;
  const { name, file, object } = functions[chosen];
  element("chosen-name").textContent = captionOf(chosen, HEADING_ROOM);
  element("chosen-whole-name").textContent = name;
  element("chosen-figures").replaceChildren(
    make("span", {}, `Self ${describeCost(costs.self, whole)}`),
    make("span", {}, `Inclusive ${describeCost(costs.inclusive, whole)}`),
    make("span", { hidden: !hasCalls }, `Calls ${describeCalls(costs)}`),
    ...[file, object].filter((path) => path !== UNKNOWN).map((path) => make("span", { title: path }, shortPath(path))));
}

/** @param {import("./views.js").Scene} scene */
export function showHeader({ address, selection, chosen, costs }) {
  const hides = address.hide === "1";
  input("event").value = selection.event;
  showFilters(address);
  input("hide").checked = hides;
  element("still-shown").hidden = !hides || data.hiding.isComplete;
  input("search").value = readAddress().search;
  element("total").textContent = `${selection.event} ${describeCost(selection.total)}`;
  element("tabs").replaceChildren(...VIEWS.map((view, index) => {
    const tab = make("a", { href: linkTo(opening(view.name)), title: `Key ${index + 1}` }, view.title);
    if (view === currentView()) tab.setAttribute("aria-current", "page");
    return tab;
  }));
  showChosen(chosen, costs, selection.total[NEW]);
}

/** Whoever shares the page can see what goes with it. */
function listSources() {
  /** @param {(source: SourceFile) => boolean} isWanted */
  const pathsOf = (isWanted) => [...new Set(data.sources.flatMap((sources) =>
    Object.entries(sources).filter(([, source]) => isWanted(source)).map(([file]) => data.paths[Number(file)])))];
  const embedded = pathsOf((source) => source.lines !== undefined);
  const withheld = pathsOf((source) => source.state === "private");
  const files = (/** @type {string[]} */ paths) => `${paths.length} ${paths.length === 1 ? "file" : "files"}`;
  const list = (/** @type {string[]} */ paths) => make("ul", {}, ...paths.map((path) => make("li", {}, path)));
  const what = embedded.length ? `the source that ran, from ${files(embedded)}` : "no source";
  const lack = withheld.length ? ` It leaves out ${files(withheld)}.` : "";
  element("embedded").textContent = `This page embeds ${what}.${lack}`;
  element("embedded-files").append(list(embedded));
  if (withheld.length > 0)
    element("embedded-files").append("These lie outside the working directory. -I DIR adds those below DIR.",
      list(withheld));
}

export function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

// Typing makes one step of history, not one for each letter.
function search() {
  const changes = { search: input("search").value, ...(currentView().isOfWhole ? {} : opening("functions")) };
  if (readAddress().search && currentView().isOfWhole) location.replace(linkTo(changes));
  else goTo(changes);
}

export function setUpHeader() {
  document.title = element("title").textContent = data.title;
  element("command").textContent = hasBase ? `against ${data.runs[BASE].name}`
    : data.command.slice(`${data.command} `.startsWith(`${data.title} `) ? data.title.length : 0);
  element("warnings").append(...data.runs.filter((run) => run.isIncomplete)
    .map((run) => note(`${run.name} is incomplete, so some of its cost is missing.`)));
  element("warnings").append(...data.runs.filter((run) => run.peaks > 1)
    .map((run) => note(`PeakBytes of ${run.name} is a sum of ${run.peaks} peaks, and so an upper bound.`)));
  element("last-view").textContent = String(VIEWS.length);
  element("hide-title").textContent = data.hiding.title;
  element("event").append(...data.metrics.map(({ name, description }) =>
    new Option(description ? `${name}: ${description}` : name, name)));
  listSources();
  for (const id of ["event", ...FILTERS.map((filter) => filter.id)])
    element(id).addEventListener("change", () => goTo({ [id]: input(id).value }));
  element("hide").addEventListener("change", () => goTo({ hide: input("hide").checked ? "1" : "0", zoom: "" }));
  element("search").addEventListener("input", search);
  element("theme").addEventListener("click", switchTheme);
}
