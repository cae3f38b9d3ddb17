/**
 * Stands in for a graphql-transport-ws WebSocket where there is none, as in Node 20.
 * Each subscription travels as a graphql-sse stream, and the loss of any one closes the whole.
 */
export class StreamSocket {
    /** @param {string} url The GraphQL endpoint. */
    constructor(url: string);
    readyState: number;
    /** @type {(() => void) | null} */
    onopen: (() => void) | null;
    /** @type {((event: { data: string }) => void) | null} */
    onmessage: ((event: {
        data: string;
    }) => void) | null;
    /** @type {(() => void) | null} */
    onerror: (() => void) | null;
    /** @type {(() => void) | null} */
    onclose: (() => void) | null;
    /** @param {string} text */
    send(text: string): void;
    close(): void;
    #private;
}
