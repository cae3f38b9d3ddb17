/** @typedef {{ op: "add" | "remove" | "replace" | "move", path: string, from?: string, value?: unknown }} Operation */

/**
 * A value after a JSON Patch from the service. The old value is left as it was, and shares what did not change.
 * @param {any} value
 * @param {Operation[]} patch
 */
export const patched = (value, patch) =>
  patch.reduce((result, operation) => applied(result, operation.path.split("/").slice(1), operation), value);

/**
 * @param {any} holder
 * @param {string[]} steps
 * @param {Operation} operation
 * @returns {any}
 */
function applied(holder, [step, ...rest], operation) {
  if (step === undefined) return operation.value;
  const copy = Array.isArray(holder) ? [...holder] : { ...holder };
  if (rest.length || operation.op === "replace") copy[step] = applied(holder[step], rest, operation);
  else if (operation.op === "add") copy.splice(Number(step), 0, operation.value);
  else if (operation.from) copy.splice(Number(step), 0, ...copy.splice(Number(operation.from.split("/").pop()), 1));
  else copy.splice(Number(step), 1);
  return copy;
}
