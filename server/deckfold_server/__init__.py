"""The referee server: the command loop, projections, audit, and thin transport adapters.

Only the `__all__` of `deckfold_server.serving` and of `deckfold_server.verify` is public.
"""
