"""Passages of running text, and the search for those that answer a question together."""
