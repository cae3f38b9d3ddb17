// From a picture of any size to the small square that `setPortrait` takes. It makes no `blob:` or `data:` image,
// which the pages' content security policy would refuse.

const WORKING_SIDE = 2048; // A phone has little memory for canvases, and this is ample to crop from.
// The server shrinks it the rest of the way. Any picture fits in a request at the last of these.
const SENT_SIDES = [512, 256, 192];
const SENT_LENGTH = 240_000;
export const MOST_ZOOM = 6;

/**
 * A square of a picture. At a `zoom` of 1 it is the largest that fits.
 * @typedef {{ picture: HTMLCanvasElement, left: number, top: number, zoom: number }} Crop
 */

/** @param {number} width @param {number} height */
const canvasOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  Object.assign(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), { imageSmoothingQuality: "high" });

/** @param {number} value @param {number} least @param {number} most */
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);

/** In the picture's pixels. @param {Crop} crop */
const sideOf = ({ picture, zoom }) => Math.min(picture.width, picture.height) / zoom;

/** @param {Blob} file */
async function whyUnreadable(file) {
  const start = await file.slice(0, 12).text();
  if (/ftyp(hei|hev|mif)/.test(start)) {
    return "This browser cannot open a HEIC photo. Choose it on your iPhone, or save it as a JPEG first.";
  }
  if (file.type === "image/svg+xml") return "That is an SVG drawing. Save it as a PNG first.";
  return "That file cannot be opened as a picture. Choose a JPEG, PNG, WebP, GIF or AVIF.";
}

/**
 * Opens a picture upright, with the crop that the server would choose. An error's message is for people.
 * @param {Blob} file
 * @returns {Promise<Crop>}
 */
export async function openPicture(file) {
  const whole = await createImageBitmap(file).catch(async () => {
    throw new Error(await whyUnreadable(file));
  });
  const scale = Math.min(1, WORKING_SIDE / Math.max(whole.width, whole.height));
  const [width, height] = [Math.ceil(whole.width * scale), Math.ceil(whole.height * scale)];
  const picture = canvasOf(width, height);
  contextOf(picture).drawImage(whole, 0, 0, width, height);
  whole.close();
  const side = Math.min(width, height);
  return { picture, left: (width - side) / 2, top: (height - side) / 4, zoom: 1 };
}

/**
 * Slides the picture under the crop, by fractions of its side, and zooms about its middle.
 * @param {Crop} crop
 * @param {{ right?: number, down?: number, zoom?: number }} change
 */
export function adjust(crop, { right = 0, down = 0, zoom = crop.zoom }) {
  const before = sideOf(crop);
  crop.zoom = clamped(zoom, 1, MOST_ZOOM);
  const side = sideOf(crop);
  crop.left = clamped(crop.left + (before - side) / 2 - right * side, 0, crop.picture.width - side);
  crop.top = clamped(crop.top + (before - side) / 2 - down * side, 0, crop.picture.height - side);
}

/**
 * @param {HTMLCanvasElement} canvas A square one.
 * @param {Crop} crop
 */
export function paint(canvas, crop) {
  const [context, side] = [contextOf(canvas), sideOf(crop)];
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.drawImage(crop.picture, crop.left, crop.top, side, side, 0, 0, canvas.width, canvas.height);
  return context;
}

/** The crop as a `data:` URL that fits in a move. It holds none of the file's metadata. @param {Crop} crop */
export function encoded(crop) {
  let url = "";
  for (const side of SENT_SIDES) {
    const canvas = canvasOf(side, side);
    const { data } = paint(canvas, crop).getImageData(0, 0, side, side);
    const opaque = data.every((level, place) => place % 4 < 3 || level === 255);
    url = canvas.toDataURL(opaque ? "image/jpeg" : "image/png", 0.95);
    if (url.length <= SENT_LENGTH) break;
  }
  return url;
}
