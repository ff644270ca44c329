"""Round robins between programs and house bots, played on a private server."""
