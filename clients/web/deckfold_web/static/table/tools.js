// What a player can do beside playing.

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { download } from "../download.js";
import { canSign } from "../proofs.js";
import { CANNOT_SIGN } from "../sign-in.js";
import { receiptsFile } from "./receipts.js";

/** @param {import("./live.js").Live} live */
export function tools(live) {
  const { seat, match } = live;
  if (!seat) return [h("p", { class: "quiet" }, "You are watching, and see only what is public.")];
  const save = async () =>
    download(`${match.matchId}-seat-${seat.number}.jsonl`, await receiptsFile(seat.kept));
  const unsigned = canSign ? "This player has no key, so you play unsigned." : CANNOT_SIGN;
  return [
    ...live.held.slice(1).map((other) => seatLink(match, other.number, "button")),
    h("button", { click: save }, "Download receipts"),
    h("button", { class: "table-concede", click: () => askToConcede(live) }, "Concede"),
    ...(seat.player.signed ? [] : [h("p", { class: "app-warning" }, unsigned)]),
  ];
}

/** @param {Match} match @param {number} seat @param {string} look */
export function seatLink({ matchId }, seat, look) {
  return h("a", { class: look, href: `#/table/${matchId}?seat=${seat}` }, `Play seat ${seat}`);
}

/** @param {import("./live.js").Live} live */
function askToConcede(live) {
  function concede() {
    dialog.close();
    live.concede();
  }
  const early = live.match.status === "MATCH_STATUS_WAITING";
  const dialog = openDialog(
    "Concede?",
    h("p", {}, early ? "The table is not full, so the match will be void." : "This is final."),
    h(
      "div",
      { class: "table-actions" },
      h("button", { click: () => dialog.close() }, "Play on"),
      h("button", { class: "primary", click: concede }, "Yes, concede"),
    ),
  );
}
