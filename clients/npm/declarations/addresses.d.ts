/**
 * A browser tells a script only that a request failed, so the likely cause is worked out from the two addresses.
 * @param {string} service
 * @param {string} page The address of the page that the person has open.
 * @returns {"Loopback" | "MixedContent" | "Unreachable"}
 */
export function whyUnreachable(service: string, page: string): "Loopback" | "MixedContent" | "Unreachable";
export function isLoopback(url: string): boolean;
