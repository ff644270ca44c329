import { call } from "../api.js";
import { h } from "../dom.js";
import { randomHex } from "../proofs.js";
import { hasEnded } from "../replay/facts.js";
import { namesOf } from "../story.js";
import { field, form, quiet } from "./parts.js";

/**
 * Offers the rulings that fit the match as it stands.
 * @param {Match} match
 * @param {import("../api.js").CallOptions} options
 * @param {(step: number) => Promise<void>} ruled
 */
export function rulingForm(match, options, ruled) {
  const names = namesOf(match);
  const live = !hasEnded(match);
  const action = choice([
    ["note", "Add a note"],
    match.status === "MATCH_STATUS_PLAYING" && !match.paused && ["pause", "Pause the match"],
    live && match.paused && ["resume", "Resume the match"],
    live && !!match.clock && ["add_time", "Add time to a clock"],
    match.seats.every(({ playerId }) => playerId) && ["set_result", "Set the result"],
    ["void", "Void the match"],
  ]);
  const seat = choice(names.map((name, n) => [String(n), name]));
  const seconds = h("input", { type: "number", min: 1, max: 86_400, value: 60, required: true });
  const results = match.seats.map(({ result }) => {
    const select = choice(["win", "loss", "draw"].map((word) => [word, word]));
    select.value = result || "draw";
    return select;
  });
  const reason = h("textarea", { required: true, maxlength: 1000, rows: 3 });

  /** @type {Record<string, {fields: HTMLElement[], terms: () => object}>} */
  const details = {
    add_time: {
      fields: [field("For", seat), field("Seconds", seconds)],
      terms: () => ({ seat: Number(seat.value), millis: seconds.valueAsNumber * 1000 }),
    },
    set_result: {
      fields: results.map((select, n) => field(names[n], select)),
      terms: () => ({ results: results.map(({ value }) => value) }),
    },
  };
  const detail = h("div", { class: "desk-detail" });
  action.addEventListener("change", () =>
    detail.replaceChildren(...(details[action.value]?.fields ?? [])),
  );

  // Kept until the form changes, so that sending it again after a lost answer rules only once.
  let commandId = randomHex(16);
  async function rule() {
    const request = { matchId: match.matchId, commandId, action: action.value };
    // The server takes no control characters, and a line break is one.
    const said = { reason: reason.value.replace(/\s+/g, " ").trim() };
    const terms = { ...request, ...said, ...details[action.value]?.terms() };
    /** @type {{receipt: Receipt}} */
    const { receipt } = await call("RulingService/Rule", terms, options);
    if (!receipt.refusal) return ruled(receipt.head.step);
    commandId = randomHex(16);
    throw new Error(receipt.message);
  }

  const element = form(
    "Rule",
    rule,
    field("Ruling", action),
    detail,
    field("Reason", reason),
    quiet("A ruling stays in the log for good, and anyone can read its reason."),
  );
  element.addEventListener("input", () => {
    commandId = randomHex(16);
  });
  return element;
}

/** @param {(string[] | false)[]} options each a value and its label */
function choice(options) {
  return h(
    "select",
    {},
    options.map((option) => option && h("option", { value: option[0] }, option[1])),
  );
}
