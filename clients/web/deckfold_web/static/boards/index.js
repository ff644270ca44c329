import * as plain from "./plain.js";

/** @type {Map<string, Board>} */
const BOARDS = new Map();

/**
 * A game's own board, or else the plain one.
 * @param {string} game
 * @returns {Board}
 */
export function boardOf(game) {
  return BOARDS.get(game) ?? plain;
}
