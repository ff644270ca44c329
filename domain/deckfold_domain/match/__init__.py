"""The match aggregate, which wraps any game and owns seats, start, concession and the end."""
