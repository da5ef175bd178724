"""For methods of your own on a source of documents."""
