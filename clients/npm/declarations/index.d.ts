export { announce } from "./announce.js";
export { Client } from "./client.js";
export { readLink } from "./links.js";
export { Refusal } from "./refusal.js";
