/** All that a board is drawn from. */
interface Scene<View = unknown, Cards = unknown> {
  /** The game's view, decoded. */
  view: View;
  /** The match's card set, decoded. */
  cards: Cards;
  viewer: number | "spectator" | "judge";
  /** By seat. */
  names: string[];
}

/** A way to give one of a prompt's options by clicking on the board. */
interface Gesture {
  /** The `data-spot` of each element to click, in order: a card, and then perhaps its target. */
  spots: string[];
  optionId: string;
  /** The picks that those clicks settle. The table asks for the rest. */
  picks: Picked[];
}

/**
 * What a game's module in `boards` exports. A board has no handlers and makes no calls: it marks
 * cards, heroes and zones with `data-spot` and an `aria-label`, and the table does the rest.
 */
interface Board<View = unknown, Cards = unknown> {
  draw(scene: Scene<View, Cards>): HTMLElement;
  gestures(prompt: Prompt, scene: Scene<View, Cards>): Gesture[];
  /** The spot that shows a pick's choice, if there is one. */
  spotOf(pick: PromptPick, choice: Choice, scene: Scene<View, Cards>): string | undefined;
  /** The lines of the chart of health. */
  health(scene: Scene<View, Cards>): { name: string; value: number }[];
}
