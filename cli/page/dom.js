// SPDX-License-Identifier: GPL-2.0-or-later
// Small helpers for the document. Text always goes in as text, never as markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Whether a key is meant for a field or for the browser.
 * @param {KeyboardEvent} event
 */
export function isForOthers(event) {
  const { target } = event;
  const isField = target instanceof HTMLSelectElement ||
    (target instanceof HTMLInputElement && target.type === "search");
  return isField || event.ctrlKey || event.metaKey || event.altKey;
}

/** Lets a long job stop now and then, so that the tab can draw and answer. */
export function makePacer() {
  const SLICE_MS = 30;
  let start = performance.now();
  return {
    isDue: () => performance.now() - start > SLICE_MS,
    async pause() {
      await new Promise((resume) => setTimeout(resume));
      start = performance.now();
    },
  };
}
