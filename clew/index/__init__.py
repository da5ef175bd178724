"""Arrays and models of each source, kept in step with the database."""
