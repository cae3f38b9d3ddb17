/**
 * @typedef {object} SocketEvents
 * @property {(ack: { build?: string }) => void} opened
 * @property {(message: { type: string, id: string, payload: any }) => void} heard
 * @property {() => void} dropped
 */
/** A graphql-transport-ws connection that notices when it is dead, and comes back until it is closed. */
export class Socket {
    /**
     * @param {URL} url The GraphQL endpoint, as http or https.
     * @param {string} token
     * @param {SocketEvents} events
     */
    constructor(url: URL, token: string, events: SocketEvents);
    /** @param {object} message */
    send(message: object): void;
    /** The connection has done its job, so the next drop is retried promptly. */
    proven(): void;
    drop(): void;
    close(): void;
    #private;
}
export type SocketEvents = {
    opened: (ack: {
        build?: string;
    }) => void;
    heard: (message: {
        type: string;
        id: string;
        payload: any;
    }) => void;
    dropped: () => void;
};
