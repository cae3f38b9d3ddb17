/**
 * Whether this browser refuses a plain-HTTP service from this page, which depends on its version and the host. A fetch
 * fails in the same way whatever the cause, but a WebSocket that is not allowed throws at once.
 * @param {string | URL} url The service's, ending in a slash.
 */
export function isBlocked(url) {
  try {
    new WebSocket(new URL("graphql", String(url).replace(/^http/, "ws"))).close();
    return false;
  } catch (error) {
    return error instanceof DOMException && error.name === "SecurityError";
  }
}
