// Describes a page as plain data and patches the real one to match. An element that stays keeps its focus,
// caret and animations, and text only ever becomes a text node, so nothing that a player writes is markup.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = ["value", "checked"];

/** @typedef {{ tag: string, classes: string[], props: Record<string, any>, children: (Tag | string)[], key?: string }} Tag */
/** @typedef {Tag | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/** @type {WeakMap<Node, { key: string, tag?: Tag }>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as "button.primary".
 * @param {Record<string, any> | null} [props] Attributes, and `key`, `class` and `style` objects, and `on…` handlers.
 *   `ref` is called with the element after each drawing, for what attributes cannot say, such as a canvas's pixels.
 * @param {Children} children Those that are `false`, `null` or "" keep their place but draw nothing.
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  return { tag: tag || "div", classes, props: props ?? {}, children: keyed(children) };
}

/**
 * Gives each child a key from its place, so that one coming or going does not disturb its siblings.
 * @param {Children} children
 * @param {(Tag | string)[]} flat Those that have their keys already.
 */
function keyed(children, path = "", flat = []) {
  children.forEach((child, place) => {
    if (child == null || child === "" || typeof child === "boolean") return;
    if (Array.isArray(child)) keyed(child, `${path}${place}.`, flat);
    else if (typeof child !== "object") flat.push(String(child));
    else flat.push({ ...child, key: `${path}${child.props.key ?? place}` });
  });
  return flat;
}

/**
 * Makes `parent` hold exactly `children`.
 * @param {Element} parent
 * @param {Children} children
 */
export function render(parent, ...children) {
  patchChildren(parent, keyed(children));
}

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 */
function patchChildren(parent, children) {
  const keys = children.map((child, place) =>
    typeof child === "string" ? `text ${place}` : `${child.tag} ${child.classes[0]} ${child.key}`,
  );
  const wanted = new Set(keys);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key && wanted.has(key) && !kept.has(key)) kept.set(key, node);
    else node.remove();
  }

  let next = parent.firstChild;
  children.forEach((child, place) => {
    const node = kept.get(keys[place]) ?? create(parent, child);
    kept.delete(keys[place]);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    const tag = typeof child === "string" ? undefined : child;
    if (tag) patch(node, tag);
    else if (node.data !== child) node.data = child;
    drawn.set(node, { key: keys[place], tag });
  });
}

/**
 * @param {Element} parent
 * @param {Tag | string} child
 */
function create({ ownerDocument, namespaceURI }, child) {
  if (typeof child === "string") return ownerDocument.createTextNode(child);
  const isSvg = child.tag === "svg" || namespaceURI === SVG;
  return isSvg ? ownerDocument.createElementNS(SVG, child.tag) : ownerDocument.createElement(child.tag);
}

/**
 * @param {any} element
 * @param {Tag} tag
 */
function patch(element, { classes, props, children }) {
  const before = drawn.get(element)?.tag;
  if (before?.children === children) return; // The same description again, as a chip's is.
  patchChildren(element, children); // First, as a select's value needs its options.

  const old = before?.props ?? {};
  const toggled = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
  setAttribute(element, "class", [...classes, ...toggled].join(" ") || null);

  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || name === "class" || name === "ref") continue;
    if (name === "style") {
      // Through the CSSOM, which a strict content security policy allows.
      for (const property of Object.keys({ ...old.style, ...value })) {
        element.style.setProperty(property, value?.[property] ?? "");
      }
    } else if (name.startsWith("on")) {
      element[name] = value ?? null;
    } else if (LIVE_PROPERTIES.includes(name)) {
      if (String(element[name]) !== String(value ?? "") || !(name in old)) element[name] = value ?? "";
    } else if (value !== old[name]) {
      setAttribute(element, name, name.startsWith("aria-") && value != null ? String(value) : value);
    }
  }
  props.ref?.(element);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  const text = value == null || value === false ? null : value === true ? "" : String(value);
  if (text === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}
