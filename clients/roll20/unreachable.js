// A browser says only that a request failed, so the cause is found by trying again in other ways.
import { isBlocked } from "../view/mixed-content.js";

const ANSWER_WITHIN_MS = 3000;

/**
 * An answer that may not be read needs no leave from the service, so this works whichever origins it lists.
 * @param {URL} url
 */
const answers = (url) =>
  fetch(new URL("healthz", url), { mode: "no-cors", signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).then(
    () => true,
    () => false,
  );

/**
 * Why a call to the service has just failed, and what to do.
 * @param {string} address
 */
export async function whyItFailed(address) {
  const url = new URL(address.replace(/\/*$/, "/"));
  if (await answers(url))
    return `${url.host} answers, but does not let this panel in. Check the address, and that the service runs behind any proxy. If it lists origins, it needs --allow-origin ${location.origin}`;
  if (isBlocked(url))
    return `Roll20 uses HTTPS, so this browser blocks plain HTTP to ${url.hostname}. On a LAN, use a current Chrome and the service's private IP address. Otherwise put the service behind HTTPS.`;
  return `The service at ${url.host} does not answer. Check that it is running, that this computer can open ${url.href} and that the browser lets Roll20 reach your local network.`;
}
