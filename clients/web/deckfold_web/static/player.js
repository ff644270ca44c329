// Who is at this browser.

import { CallFailed, call } from "./api.js";
import { keep, recall } from "./kept.js";
import { pinServer } from "./pin.js";
import { canSign, newSecret, signWith } from "./proofs.js";
import { askWho } from "./sign-in.js";

/**
 * @typedef {{token: string, secret: string}} Login `secret` is empty for an unsigned player.
 * @typedef {object} Me
 * @property {string} playerId
 * @property {string} name
 * @property {string} role
 * @property {string} token
 * @property {boolean} signed
 * @property {string} serverKey
 * @property {(frame: import("./proofs.js").Bytes) => Promise<string>} sign "" when unsigned
 */

/** Says "change" when `known()` may give another answer. */
export const identity = new EventTarget();

/** @type {Me | undefined} */
let current;
/** @type {Promise<Me> | undefined} */
let asking;

/** The player, if the server knew one when it was last asked. */
export function known() {
  return current;
}

/** For watching and replays, which need no player. */
export function token() {
  return current?.token;
}

/** Whether this browser has played here, but the server accepts none of its tokens. */
export function forgotten() {
  return !current && logins().length > 0;
}

/** The player, who is asked for a name if there is none yet. */
export async function me() {
  return current ?? (await recognise()) ?? signIn();
}

/** Check the server's key, and find the newest login that the server still accepts. */
export async function recognise() {
  const { key } = await pinServer();
  for (const login of logins()) {
    const found = await holderOf(login, key);
    if (found) return become(found);
  }
  return become(undefined);
}

/** Ask for a name or a token, even if there is a player already. */
export function signIn() {
  asking ??= askWho({ forgotten: forgotten(), register, useToken }).finally(() => {
    asking = undefined;
  });
  return asking;
}

/** @param {string} name */
async function register(name) {
  const serverKey = (await pinServer()).key;
  const { secret, key } = canSign ? await newSecret() : { secret: "", key: "" };
  const { player, token } = await call("PlayerService/Register", { name, key });
  remember({ token, secret });
  return become(asMe(player, { token, secret }, serverKey));
}

/** @param {string} token */
async function useToken(token) {
  const login = logins().find((kept) => kept.token === token) ?? { token, secret: "" };
  // Anything else could not be sent as a header.
  const found = /^[!-~]+$/.test(token) && (await holderOf(login, (await pinServer()).key));
  if (!found) throw new Error("The server does not know that token. Check that it is whole.");
  if (found.signed && !login.secret) {
    throw new Error(
      "That player signs with a key that is kept elsewhere. Ask the operator for a new token.",
    );
  }
  remember(login);
  return become(found);
}

/**
 * @param {Login} login
 * @param {string} serverKey
 */
async function holderOf(login, serverKey) {
  try {
    const { player } = await call("PlayerService/WhoAmI", {}, { token: login.token });
    return asMe(player, login, serverKey);
  } catch (error) {
    if (error instanceof CallFailed && error.code === "unauthenticated") return undefined;
    throw error;
  }
}

/**
 * @param {{playerId: string, name: string, role: string, key: string}} player
 * @param {Login} login
 * @param {string} serverKey
 * @returns {Me}
 */
function asMe({ playerId, name, role, key }, { token, secret }, serverKey) {
  /** @type {Me["sign"]} */
  const sign = async (frame) => (secret ? signWith(secret, frame) : "");
  return { playerId, name: name || role, role, token, signed: key !== "", serverKey, sign };
}

/**
 * @template {Me | undefined} T
 * @param {T} player
 */
function become(player) {
  current = player;
  identity.dispatchEvent(new Event("change"));
  return player;
}

/**
 * Newest first. Old ones stay, since this address may serve their database again.
 * @returns {Login[]}
 */
function logins() {
  return recall("player")?.logins ?? [];
}

/** @param {Login} login */
function remember(login) {
  keep("player", { logins: [login, ...logins().filter((kept) => kept.token !== login.token)] });
}
