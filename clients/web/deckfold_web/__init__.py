"""The page that `deckfold serve --web` serves. Its files are in `static`, as they are sent.

Nothing in this package is public.
"""
