"""Loading documents: reading the changed files, and extracting the terms of all."""
