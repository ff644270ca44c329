// The panel that says how the match stands, and takes the player's answer.

import { h } from "../dom.js";
import { namesOf, verdictOf, withNames } from "../story.js";
import { fixed, promptControl } from "./prompt.js";

/**
 * @typedef {import("./live.js").Live} Live
 * @typedef {import("./decision.js").Decision} Decision
 */

const AND = new Intl.ListFormat("en-GB");
/** @type {Record<string, string>} */
const RESULTS = { win: "You win", loss: "You lose", draw: "A draw" };

export class Panel {
  heading = h("h2", { tabindex: -1, "aria-live": "polite" });
  #problem = h("p", { class: "problem", role: "alert" });
  #body = fixed();
  /** What the body was built for. @type {unknown[]} */
  #builtFor = [];
  element = h(
    "section",
    { class: "panel table-panel", "aria-label": "Your move" },
    this.heading,
    this.#problem,
    this.#body.element,
  );

  /**
   * @param {Live} live
   * @param {Decision | undefined} decision
   * @param {() => void} changed
   */
  draw(live, decision, changed) {
    const names = namesOf(live.match);
    setText(this.heading, decision ? withNames(decision.prompt.text, names) : standing(live));
    const lost = live.connected || live.ended ? "" : "The connection is lost. Trying again…";
    setText(this.#problem, live.failure || lost || live.refusal);
    this.element.dataset.state = live.ended ? "ended" : decision ? "asked" : "waiting";
    this.element.dataset.step = String(live.update?.head.step ?? "");
    const result = live.ended && live.match;
    const wanted = [decision, decision?.draft, decision?.path.join("\n"), result, live.failure];
    if (wanted.some((part, at) => part !== this.#builtFor[at])) {
      const body = decision ? promptControl(decision, changed) : fixed(afterwards(live));
      this.#body.element.replaceWith(body.element);
      this.#body = body;
      this.#builtFor = wanted;
    }
    this.#body.refresh();
  }
}

/** A screen reader would say it again. @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Live} live */
function standing({ match, update, seat, ended, sending, failure, current }) {
  const names = namesOf(match);
  if (ended) return RESULTS[seat ? match.seats[seat.number].result : ""] ?? verdictOf(match, names);
  if (failure) return "The table has stopped";
  if (match.paused) return `A judge has paused the match${pauseReason(match)}`;
  if (match.status === "MATCH_STATUS_WAITING") {
    const free = match.seats.filter((place) => !place.playerId).length;
    return `Waiting for ${free} more ${free === 1 ? "player" : "players"}`;
  }
  if (sending || !current) return "One moment…";
  const awaited = update?.waiting.map((wait) => names[wait.seat]) ?? [];
  return `Waiting for ${AND.format(awaited) || "the server"}`;
}

/** @param {Match} match */
function pauseReason({ rulings }) {
  const reason = rulings.findLast((ruling) => ruling.action === "pause")?.reason;
  return reason ? `: ${reason}` : "";
}

/** @param {Live} live */
function afterwards({ match, seat, ended, failure }) {
  if (!ended) return failure && h("button", { click: () => location.reload() }, "Reload");
  const own = seat && match.seats[seat.number].result;
  return h(
    "div",
    {},
    own && h("p", { class: "table-hint" }, `${verdictOf(match, namesOf(match))}.`),
    h(
      "div",
      { class: "table-actions" },
      h("a", { class: "button", href: "#/" }, "Back to the lobby"),
      h("a", { class: "button primary", href: `#/replay/${match.matchId}` }, "Watch the replay"),
    ),
  );
}
