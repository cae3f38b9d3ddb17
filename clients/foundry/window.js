// The window: the table when there is one to show, and otherwise the set-up forms.
import { TableElement } from "../components/index.js";
import { h, render } from "../view/dom.js";
import { connection } from "./connection.js";
import { shareKeyboard } from "./focus.js";
import { keep } from "./linking.js";
import { DEALER, keyringFor } from "./saved.js";
import { Setup } from "./setup.js";
import { sealed } from "./shadow.js";
import { say } from "./words.js";

class StakehouseWindow extends foundry.applications.api.ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "stakehouse",
    window: { title: "STAKEHOUSE.Name", icon: "fa-solid fa-coins", resizable: true },
    position: { width: 960, height: 680 },
  };

  #shadow = sealed("window");
  #forms = Object.assign(document.createElement("div"), { className: "forms" });
  #table = new TableElement();
  #settingUp = false;
  #setup = new Setup(
    () => this.#draw(),
    () => this.#showSetup(false),
  );

  constructor() {
    super();
    shareKeyboard(this.#shadow.host);
    this.#shadow.inside.append(this.#forms, this.#table);
    const onclick = () => this.#showSetup(true);
    render(this.#table, h("button.quiet", { slot: "home", onclick }, say("Setup.Open")));
    connection.watch(() => this.#draw());
  }

  /** @override */
  async _renderHTML() {
    this.#draw();
  }

  /**
   * @override
   * @param {unknown} _result
   * @param {HTMLElement} content
   */
  _replaceHTML(_result, content) {
    content.style.padding = "0";
    if (this.#shadow.host.parentNode !== content) content.replaceChildren(this.#shadow.host);
  }

  /** @param {boolean} settingUp */
  #showSetup(settingUp) {
    this.#settingUp = settingUp;
    this.#draw();
  }

  #draw() {
    const { link, client, trouble } = connection;
    if (client !== this.#table.client) {
      /** @type {TableElement["keepToken"]} */
      const keepToken =
        link && ((token, tokenId) => keep(link, { token, tokenId, sessionId: link.sessionId, role: DEALER }));
      Object.assign(this.#table, { keyring: link ? keyringFor(link) : new Map(), keepToken, client });
    }
    const playing = client && !client.ending && !this.#settingUp;
    this.#shadow.inside.classList.toggle("playing", Boolean(playing));
    render(this.#forms, playing ? trouble && h("p.refusal", { role: "alert" }, trouble) : this.#setup.draw());
  }
}

/** @type {StakehouseWindow | undefined} */
let shown;

export async function openWindow() {
  shown ??= new StakehouseWindow();
  await shown.render({ force: true });
}

export const toggleWindow = () => (shown?.rendered ? shown.close() : openWindow());
