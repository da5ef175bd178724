"""The index of a source of documents."""
