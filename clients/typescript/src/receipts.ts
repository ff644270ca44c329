// One seat's receipts file, as docs/formats.md defines it.
import { appendFileSync, readFileSync, truncateSync } from "node:fs";
import { toBinary } from "@bufbuild/protobuf";
import { badProof, DeckfoldError } from "./errors.js";
import { damaged, using, writeWhole } from "./files.js";
import { type Head, type Receipt, type Update, UpdateSchema } from "./gen/deckfold/v1/common_pb.js";
import type { Pin } from "./home.js";

interface FirstLine {
  match_id: string;
  server_key: string;
  player: string;
  key: string;
  entropy: string;
}

type HeadJson = ReturnType<typeof headJson>;
type Evidence =
  | { kind: "update"; head: HeadJson; update: string }
  | { kind: "receipt"; receipt: { head: HeadJson; seat?: number; [member: string]: unknown } };
type Line =
  | ({ kind: "seat"; format: number } & FirstLine)
  | { kind: "keys"; successions: Pin["successions"] }
  | Evidence;

export class ReceiptsFile {
  readonly entropy: string;
  latestStep = 0;
  readonly #keys = new Set<string>();
  readonly #kept = new Set<string>();
  readonly #hashes = new Map<number, string>();

  /** An existing first line stands, so that a second try to join has the same entropy. */
  constructor(
    readonly path: string,
    seat: number,
    ours: FirstLine,
  ) {
    writeWhole(path, encode({ kind: "seat", format: 1, ...ours }), { replace: false });
    const bytes = using(path, () => readFileSync(path));
    const whole = bytes.subarray(0, bytes.lastIndexOf("\n") + 1);
    let lines: Line[];
    try {
      const texts = new TextDecoder().decode(whole).split("\n");
      lines = texts.filter((text) => text.trim()).map((text) => JSON.parse(text));
      for (const line of lines) this.#note(line);
    } catch {
      throw damaged(path);
    }
    const first = lines[0];
    if (first?.kind !== "seat" || first.format !== 1) throw damaged(path);
    const otherSeat = lines.some((line) => line.kind === "receipt" && line.receipt.seat !== seat);
    if (first.match_id !== ours.match_id || first.player !== ours.player || otherSeat) {
      throw new DeckfoldError(
        "FILE_UNUSABLE",
        `${path} holds the receipts of another seat or match. Name a new file.`,
      );
    }
    this.entropy = first.entropy;
    // A crash tore the last line.
    if (whole.length < bytes.length) using(path, () => truncateSync(path, whole.length));
  }

  keepUpdate(update: Update & { head: Head }, pin: Pin): void {
    const encoded = Buffer.from(toBinary(UpdateSchema, update)).toString("base64");
    this.#keep({ kind: "update", head: headJson(update.head), update: encoded }, pin);
  }

  keepReceipt(receipt: Receipt & { head: Head }, pin: Pin): void {
    const { head, seat, commandId, digest, refusal, message, blind } = receipt;
    const members = {
      head: headJson(head),
      seat,
      command_id: commandId,
      digest,
      refusal,
      message,
      blind,
    };
    this.#keep({ kind: "receipt", receipt: members }, pin);
  }

  /** Appends what is new. A head that contradicts an earlier one is kept too, as evidence. */
  #keep(line: Evidence, { successions }: Pin): void {
    const head = headOf(line);
    if (!this.#kept.has(line.kind + head.hash)) {
      const newKey = !this.#keys.has(head.key) && successions.length > 0;
      const lines: Line[] = newKey ? [{ kind: "keys", successions }, line] : [line];
      using(this.path, () =>
        appendFileSync(this.path, lines.map(encode).join(""), { flush: head.ended }),
      );
      for (const written of lines) this.#note(written);
    }
    if (head.kind !== "refusal" && this.#hashes.get(head.step) !== head.hash) {
      throw badProof(`The server has signed two different histories at step ${head.step}.`);
    }
  }

  #note(line: Line): void {
    if (line.kind === "seat") {
      this.#keys.add(line.server_key);
    } else if (line.kind === "keys") {
      for (const change of line.successions) this.#keys.add(change.old_key).add(change.new_key);
    } else {
      const { kind, step, hash } = headOf(line);
      this.#kept.add(line.kind + hash);
      this.latestStep = Math.max(this.latestStep, step);
      if (kind !== "refusal" && !this.#hashes.has(step)) this.#hashes.set(step, hash);
    }
  }
}

const encode = (line: Line) => `${JSON.stringify(line)}\n`;

const headOf = (line: Evidence) => (line.kind === "update" ? line.head : line.receipt.head);

function headJson({ matchId, step, kind, ended, at, hash, answerHash, key, signature }: Head) {
  return {
    match_id: matchId,
    step,
    kind,
    ended,
    at: Number(at),
    hash,
    answer_hash: answerHash,
    key,
    signature,
  };
}
