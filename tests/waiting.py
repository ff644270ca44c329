import time


def wait_for(condition, seconds=60):
    """The first true value of a condition that announces nothing when it changes."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.01)
    return value
