// A match in words, with seats named by their players.

const AND = new Intl.ListFormat("en-GB");

/**
 * A name for each seat. Those that are alike get their seat's number.
 * @param {Match} match
 */
export function namesOf(match) {
  const names = match.seats.map((place) => withoutBidi(place.name) || `Seat ${place.seat}`);
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat})`,
  );
}

/**
 * @param {string} text
 * @param {string[]} names
 */
export function withNames(text, names) {
  return text.replace(/\b[Ss]eat ([0-9]{1,3})\b/g, (found, seat) => names[Number(seat)] ?? found);
}

/**
 * The lines of one step.
 * @param {Update} update
 * @param {string[]} names
 */
export function storyLines(update, names) {
  return update.events.map((event) => lineOf(event, update, names)).filter(Boolean);
}

/**
 * How an ended match came out.
 * @param {Match} match
 * @param {string[]} names
 */
export function verdictOf(match, names) {
  const winners = names.filter((_, seat) => match.seats[seat].result === "win");
  const why = `(${match.reason.replaceAll("_", " ")})`;
  if (winners.length) return `${AND.format(winners)} ${winners.length > 1 ? "win" : "wins"} ${why}`;
  if (match.status === "MATCH_STATUS_VOID") return `The match is void ${why}`;
  const drawn = match.seats.some((place) => place.result === "draw");
  return `${drawn ? "The match is drawn" : "Every player loses"} ${why}`;
}

/**
 * @param {MatchEvent} event
 * @param {Update} update
 * @param {string[]} names
 */
function lineOf(event, { match, head }, names) {
  if (event.type === "seat_taken" && event.payload) {
    const { seat } = JSON.parse(event.payload.json);
    return `${names[seat]} takes seat ${seat}`;
  }
  if (event.type === "match_ended" && match) return verdictOf(match, names);
  const line = withNames(event.text.replace(/\.$/, ""), names);
  const reason = match?.rulings.find((ruling) => ruling.step === head.step)?.reason;
  return event.type === "judge_ruled" && reason ? `${line}: ${withoutBidi(reason)}` : line;
}

/**
 * Such marks in a player's text would turn the words around it backwards.
 * @param {string} text
 */
function withoutBidi(text) {
  return text.replace(/\p{Bidi_Control}/gu, "");
}
