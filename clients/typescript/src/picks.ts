// Answering a prompt of any game.
import { randomInt } from "node:crypto";
import { DeckfoldError } from "./errors.js";
import type { Choice, Option, Pick, Prompt } from "./gen/deckfold/v1/common_pb.js";

/** The values for each pick, by its field. */
export type Picks = Record<string, (string | number)[]>;

export interface Answer {
  option: Option;
  picks?: Picks;
}

// One size of answer can hold millions of dead ends, so all sizes are first tried only briefly.
const EFFORTS = [200, 20_000, Number.POSITIVE_INFINITY];

/** A random option, with random values that satisfy all of its picks together. */
export function randomAnswer(prompt: Prompt): Answer {
  for (const option of shuffled(prompt.options)) {
    for (const effort of EFFORTS) {
      for (const picks of solutions(option.picks, {}, effort)) return { option, picks };
    }
  }
  throw new DeckfoldError("BAD_REPLY", `Nothing satisfies the prompt ${prompt.promptId}.`);
}

function* solutions([pick, ...later]: Pick[], picks: Picks, effort: number): Generator<Picks> {
  if (!pick) return yield picks;
  for (const values of candidates(pick, picks[pick.disjointFrom] ?? [], effort)) {
    yield* solutions(later, { ...picks, [pick.field]: values }, effort);
  }
}

function* candidates(pick: Pick, taken: Picks[string], effort: number): Generator<Picks[string]> {
  if (pick.number) return yield [randomInt(pick.number.low, pick.number.high + 1)];
  const free = pick.choices.filter((choice) => !taken.includes(choice.value));
  const pile = shuffled(
    free.flatMap((choice) => Array<Choice>(Math.min(choice.copies, pick.max)).fill(choice)),
  );
  const sizes = [...Array(Math.min(pick.max, pile.length) + 1).keys()].slice(pick.min);
  for (const size of shuffled(sizes)) {
    for (const chosen of selections(pick, [], pile, size, { left: effort })) {
      yield (pick.pay ? heaviestLast(chosen) : chosen).map((choice) => choice.value);
    }
  }
}

/** Each allowed way to add `missing` of `rest` to `chosen`, until the budget is spent. */
function* selections(
  pick: Pick,
  chosen: Choice[],
  rest: Choice[],
  missing: number,
  budget: { left: number },
): Generator<Choice[]> {
  const heaviest = heaviestLast(rest).slice(rest.length - missing);
  if (excessive(pick, chosen) || weight(chosen) + weight(heaviest) < pick.pay) return;
  if (!missing) return yield chosen;
  for (const [index, choice] of rest.slice(0, rest.length - missing + 1).entries()) {
    if (budget.left-- <= 0) return;
    yield* selections(pick, [...chosen, choice], rest.slice(index + 1), missing - 1, budget);
  }
}

/** Whether a cap is broken, or the payment would have stopped before its last value. */
function excessive(pick: Pick, chosen: Choice[]): boolean {
  const count = (group: string) => chosen.filter((choice) => choice.groups.includes(group)).length;
  const overpaid = pick.pay > 0 && weight(heaviestLast(chosen).slice(0, -1)) >= pick.pay;
  return overpaid || pick.caps.some((cap) => count(cap.group) > cap.max);
}

const weight = (choices: Choice[]) => choices.reduce((sum, choice) => sum + choice.weight, 0);

const heaviestLast = (choices: Choice[]) => choices.toSorted((a, b) => a.weight - b.weight);

const shuffled = <T>(items: T[]) =>
  items
    .map((item) => ({ item, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
