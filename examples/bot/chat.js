// A chat in the terminal, where a line is "Ada: /bet 3". For a real chat, write these two exports with its library.
import { createInterface } from "node:readline";

/** @typedef {{ id: string, name: string }} User `id` is the chat's own, and never changes. */

/** @returns {AsyncGenerator<{ user: User, text: string }>} */
export async function* messages() {
  for await (const line of createInterface({ input: process.stdin })) {
    const [, name, text] = /^(.+?):\s*(.*)/.exec(line) ?? [];
    if (name) yield { user: { id: `terminal:${name}`, name }, text };
  }
}

/** The text quotes players, so a real chat must post it with markup and mentions off. @param {string} text */
export function say(text) {
  console.log(text);
}
