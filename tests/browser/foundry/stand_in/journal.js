// The journal, in this tab alone. A new page is shown in the chat's column.
import { enriched } from "./chat.js";

export const journal = [];

export const JournalEntry = {
  async create({ name, flags }) {
    const pages = [];
    journal.push({
      name,
      pages,
      getFlag: (scope, key) => flags?.[scope]?.[key],
      async createEmbeddedDocuments(type, added) {
        if (type !== "JournalEntryPage") throw new Error(`${type} is not embedded in a JournalEntry.`);
        pages.push(...added);
        document.getElementById("chat").append(...added.map(({ text }) => enriched("journal-page", text.content)));
      },
    });
    return journal.at(-1);
  },
};
