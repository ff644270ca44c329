"""The referee server: the command loop, projections, audit, and thin transport adapters."""
