"""The store on PostgreSQL, which many processes can write to at once."""
