// Plays Legends of Code and Magic with the game's typed messages.
import { type Payload, type Prompt, pack, unpack } from "deckfold";
import {
  AttackSchema,
  type Card,
  EndTurnSchema,
  PickCardSchema,
  SummonSchema,
  UseItemSchema,
  type View,
  ViewSchema,
} from "deckfold/games/locm";
import { run } from "./command-line.js";

/** Takes the creature with the best figures for its cost. */
function draft(view: View): Payload {
  const worth = ({ kind, attack = 0, defense = 0, cost = 0 }: Card) =>
    kind === "creature" ? (attack + defense) / (cost + 1) : 0;
  const worths = view.triple.map(worth);
  return pack(PickCardSchema, { position: worths.indexOf(Math.max(...worths)) });
}

/** Summons the dearest creature, then uses items, then attacks: the other player if it can. */
function battle(view: View, prompt: Prompt): Payload {
  const commands = prompt.options.map((option) => option.command);
  const hand = view.players.flatMap((player) => player.hand);
  const cost = (id?: number) => hand.find((held) => held.id === id)?.card?.cost ?? 0;

  const summons = commands.flatMap((command) => unpack(SummonSchema, command) ?? []);
  const [summon] = summons.sort((a, b) => cost(b.card) - cost(a.card));
  if (summon) return pack(SummonSchema, summon);

  const [item] = commands.flatMap((command) => unpack(UseItemSchema, command) ?? []);
  if (item) return pack(UseItemSchema, item);

  const attacks = commands.flatMap((command) => unpack(AttackSchema, command) ?? []);
  const attack = attacks.find(({ target }) => target === undefined) ?? attacks[0];
  return attack ? pack(AttackSchema, attack) : pack(EndTurnSchema);
}

await run({
  name: "locm",
  game: "locm",
  choose(prompt, update) {
    const view = unpack(ViewSchema, update.view);
    if (!view) throw new Error("A typed seat's prompt comes with a typed view.");
    return view.phase === "draft" ? draft(view) : battle(view, prompt);
  },
});
