/**
 * A token as a chat program may hand it over: with its underscores escaped, or the sentence's end stuck to it.
 * @param {string} text
 */
export function readToken(text: string): string | null;
/**
 * The service's address and the token in a table, invite or overlay link.
 * @param {string} link
 * @returns {{ url: string, token: string } | null}
 */
export function readLink(link: string): {
    url: string;
    token: string;
} | null;
