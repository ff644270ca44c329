// Plays any game from its prompts alone.
import { randomAnswer } from "deckfold";
import { run } from "./command-line.js";

await run({ name: "any-game", choose: randomAnswer });
