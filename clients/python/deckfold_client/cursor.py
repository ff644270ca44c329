"""A place in a match's steps that outlives any one stream."""

from deckfold.v1 import common_pb2 as pb

from .errors import BadProof
from .session import Session
from .values import Update
from .wire import read_update


class Cursor:
    """Lets each step through once, in order, and only under a signature that holds."""

    def __init__(self, session: Session, match_id: str, first_step: int | None) -> None:
        self.last: Update | None = None
        self._session = session
        self._match_id = match_id
        self._first_step = first_step

    @property
    def resume_at(self) -> int | None:
        """The last step again: its hash shows at once that this is still the same history."""
        return self.last.step if self.last else self._first_step

    def advance(self, message: pb.Update) -> Update | None:
        """The update, or None if it is the one that the stream was resumed at."""
        head = self._session.verified(message.head, self._match_id)
        if self.last and head.step == self.last.step:
            if head.hash != self.last.head.hash:
                raise BadProof(
                    f"The server has signed two different histories at step {head.step}."
                )
            return None
        due = self.last.step + 1 if self.last else self._first_step
        if due not in (None, head.step) or head.kind == "refusal":
            raise BadProof(f"The server sent {head.kind} {head.step} when step {due} was due.")
        self.last = read_update(message, head, self.last)
        return self.last

    def check_ended(self) -> None:
        """The word `ended` is not signed, so the last head has to say the same."""
        if self.last and not self.last.head.ended:
            raise BadProof(f"The server ended the stream at step {self.last.step}, which is live.")
