// What `sonnette flash` knows, and the one kind of error that is meant for the maker to read.

/** @import { Facts } from "./types.js" */

const response = await fetch("installer.json");
/** @type {Facts} */
export const facts = await response.json();

export class Refusal extends Error {}
