/** Every failure of this client. `reason` is a stable word, such as `MATCH_NOT_FOUND`. */
export class DeckfoldError extends Error {
  override readonly name = "DeckfoldError";

  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
  }
}

export const badProof = (message: string) => new DeckfoldError("BAD_PROOF", message);

export const hasReason = (error: unknown, ...reasons: string[]) =>
  error instanceof DeckfoldError && reasons.includes(error.reason);
