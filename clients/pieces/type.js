/**
 * Adds the display face to a document, since `@font-face` does nothing inside a shadow root.
 * @param {Document} [page]
 */
export function loadType({ fonts } = document) {
  if ([...fonts].some((font) => font.family.includes("Stakehouse Display"))) return;
  const source = `url("${new URL("fraunces-600.woff2", import.meta.url)}")`;
  fonts.add(new FontFace("Stakehouse Display", source, { weight: "400 700", display: "swap" }));
}
