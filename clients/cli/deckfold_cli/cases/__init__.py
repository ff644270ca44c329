"""Writing a pytest case from a moment of a real match."""
