"""Tables and JSON in which each row is a document."""
