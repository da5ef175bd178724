"""MediaWiki XML dumps to articles, categories and links."""
