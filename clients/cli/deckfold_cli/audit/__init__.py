"""What a judge asks of a match's log: one command, one card, or a report of it all."""
