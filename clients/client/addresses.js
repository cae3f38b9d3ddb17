const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** Whether an address works only on the computer that serves it. @param {string} url */
export const isLoopback = (url) => LOOPBACK.test(new URL(url).hostname);

/**
 * A browser tells a script only that a request failed, so the likely cause is worked out from the two addresses.
 * @param {string} service
 * @param {string} page The address of the page that the person has open.
 * @returns {"Loopback" | "MixedContent" | "Unreachable"}
 */
export function whyUnreachable(service, page) {
  if (isLoopback(service)) return isLoopback(page) ? "Unreachable" : "Loopback";
  const mixed = new URL(page).protocol === "https:" && new URL(service).protocol === "http:";
  return mixed ? "MixedContent" : "Unreachable";
}
