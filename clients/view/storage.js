// The browser's storage, which may be full, or blocked so that even naming it throws.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} name
 * @param {any} fallback
 */
export function read(area, name, fallback) {
  try {
    return JSON.parse(globalThis[area].getItem(name) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {unknown} value Null removes it.
 * @returns {boolean} Whether it is kept.
 */
export function write(area, name, value) {
  try {
    if (value === null) globalThis[area].removeItem(name);
    else globalThis[area].setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
