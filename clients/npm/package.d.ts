// The package's types. Its tarball has this folder's files and those of ../client side by side.
export type * from "./api.js";
export * from "./index.js";
export type * from "./signatures.js";
