"""Python's garbage collector, in a process that is ours alone."""

import gc


def collect_seldom() -> None:
    """States and events hold no cycles, and looking for some cost a fifth of a busy server's time.

    Call it once the imports are done, so that what they made is never looked through again.
    """
    gc.freeze()
    gc.set_threshold(50_000)
