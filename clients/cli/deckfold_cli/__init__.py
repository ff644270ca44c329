"""The `deckfold` command: a thin skin over the libraries.

Only the `__all__` of `deckfold_cli.kit` and of `deckfold_cli.bridges` is public.
"""
