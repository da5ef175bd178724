"""Files to documents: text, Markdown, HTML, PDF, Word, PowerPoint, mail, tables and PubMed."""
