// A match's steps: each once, in order, and under a signature that holds, across any drops.
import type { Connection, Signed } from "./connection.js";
import { badProof } from "./errors.js";
import type { Update } from "./gen/deckfold/v1/common_pb.js";

export class Cursor {
  last?: Signed<Update>;

  constructor(
    readonly connection: Connection,
    readonly matchId: string,
    readonly firstStep: number,
  ) {}

  /** The last step again: its hash shows at once that this is still the same history. */
  get resumeAt(): number {
    return this.last?.head.step ?? this.firstStep;
  }

  /** The update, unless it is the one that the stream was resumed at. */
  advance(message: Update | undefined): Signed<Update> | undefined {
    const update = this.connection.verified(message, this.matchId);
    const { step, kind, hash } = update.head;
    if (step === this.last?.head.step) {
      if (hash === this.last.head.hash) return undefined;
      throw badProof(`The server has signed two different histories at step ${step}.`);
    }
    const due = this.last ? this.last.head.step + 1 : this.firstStep;
    if (step !== due || kind === "refusal") {
      throw badProof(`The server sent ${kind} ${step} when step ${due} was due.`);
    }
    this.last = update;
    return update;
  }

  /** The word `ended` is not signed, so the last head has to say the same. */
  checkEnded(): void {
    if (!this.last?.head.ended) {
      throw badProof(`The server ended the stream at step ${this.resumeAt}, which is live.`);
    }
  }
}
