/**
 * @typedef {object} Sending
 * @property {string} [token]
 * @property {object | Blob} [body] Makes it a POST.
 * @property {string} [key] An idempotency key, which makes a POST safe to retry.
 * @property {boolean} [minimal] Asks for no body in the answer to a move.
 * @property {number} [patience] Milliseconds to wait for an answer.
 */
/**
 * A successful response, or a `Refusal`. Only what is safe to send twice is retried.
 * @param {URL} url
 * @param {Sending} sending
 * @returns {Promise<Response>}
 */
export function send(url: URL, sending: Sending): Promise<Response>;
export function randomKey(): string;
export function backoff(failures: number): number;
export function bearer(token: string): string;
export type Sending = {
    token?: string | undefined;
    /**
     * Makes it a POST.
     */
    body?: object | Blob | undefined;
    /**
     * An idempotency key, which makes a POST safe to retry.
     */
    key?: string | undefined;
    /**
     * Asks for no body in the answer to a move.
     */
    minimal?: boolean | undefined;
    /**
     * Milliseconds to wait for an answer.
     */
    patience?: number | undefined;
};
