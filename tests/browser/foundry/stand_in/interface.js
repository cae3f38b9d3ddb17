// Foundry's windows, notifications and controls, as far as the module meets them.

export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const customElementsIn = (root) =>
  [...root.querySelectorAll("*")].flatMap((inner) => [
    ...(inner.localName.includes("-") ? [inner] : []),
    ...(inner.shadowRoot ? customElementsIn(inner.shadowRoot) : []),
  ]);

export class ApplicationV2 {
  element = null;

  get rendered() {
    return this.element !== null;
  }

  async render({ force } = {}) {
    if (!this.element && !force) return this;
    const { id, window, position } = this.constructor.DEFAULT_OPTIONS;
    const result = await this._renderHTML({}, {});
    if (!this.element) {
      const header = element("header", { className: "window-header", textContent: game.i18n.format(window.title) });
      header.append(element("button", { textContent: "Close Window", onclick: () => this.close() }));
      if (game.release.generation >= 14) {
        header.append(element("button", { textContent: "Detach", onclick: () => this.#detach() }));
      }
      this.element = element("div", { id, className: "application" });
      this.element.append(header, element("section", { className: "window-content" }));
      Object.assign(this.element.style, { width: `${position.width}px`, height: `${position.height}px` });
    }
    this._replaceHTML(result, this.element.lastChild, {});
    if (!this.element.isConnected) document.body.append(this.element);
    return this;
  }

  /** As 14 does, and with Firefox ESR's fault: a custom element that changes document loses its prototype. */
  #detach() {
    const popup = open("", "", "width=1020,height=780");
    const styles = [...document.querySelectorAll("style")].map((style) => style.cloneNode(true));
    popup.document.head.append(...styles);
    for (const custom of customElementsIn(this.element)) Object.setPrototypeOf(custom, popup.HTMLElement.prototype);
    popup.document.body.append(this.element);
  }

  async close() {
    this.element.remove();
    this.element = null;
  }
}

export const notify = (html) => document.getElementById("notifications").append(element("li", { innerHTML: html }));

export function showControls() {
  const controls = { tokens: { name: "tokens", tools: {} } };
  Hooks.callAll("getSceneControlButtons", controls);
  for (const tool of Object.values(controls.tokens.tools)) {
    const onclick = (event) => tool.onChange(event, true);
    const item = element("li");
    item.append(element("button", { textContent: "⛁", ariaLabel: game.i18n.format(tool.title), onclick }));
    document.getElementById("scene-controls").append(item);
  }
}
