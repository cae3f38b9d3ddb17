/**
 * As a JavaScript string that cannot end the script element around it.
 * @param {URL} url
 */
const quoted = (url) => JSON.stringify(url.href).replaceAll("<", "\\u003c");

/**
 * A page to keep on the streamer's disk. OBS never retries a failed first load, so this waits for the service.
 *
 * OBS serves it from http://absolute/, which a current Chromium lets reach this computer only by a WebSocket. An older
 * one may also load an image, which `--allow-origin` does not refuse. A proxy's error page can pass for neither.
 * Then it goes to the overlay rather than framing it, because OBS puts custom CSS into the top page alone.
 * @param {string} overlayLink
 * @returns {string}
 */
export function loaderFile(overlayLink) {
  const overlay = new URL(overlayLink);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Stakehouse overlay</title>
<!-- In OBS, add a Browser source, tick "Local file" and choose this file. Whoever has it can watch your table. -->
<script>
  const overlay = ${quoted(overlay)};
  const icon = ${quoted(new URL("assets/any/pieces/icon.svg", overlay))};
  const endpoint = ${quoted(new URL("graphql", overlay))}.replace("http", "ws");
  const image = new Image();
  const timer = setInterval(knock, 3000);
  let socket;
  function enter() {
    clearInterval(timer);
    image.onload = socket.onopen = null;
    location.replace(overlay);
  }
  function knock() {
    // Chromium holds back a socket for up to five seconds after many have failed, so a waiting one is left alone.
    if (socket?.readyState !== WebSocket.CONNECTING) socket = new WebSocket(endpoint, "graphql-transport-ws");
    image.onload = socket.onopen = enter;
    image.src = icon + "?" + Date.now();
  }
  knock();
</script>
</html>
`;
}
