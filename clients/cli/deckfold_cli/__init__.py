"""The `deckfold` command: a thin skin over the libraries."""
