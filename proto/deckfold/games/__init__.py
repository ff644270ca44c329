"""The generated messages of the built-in games."""
