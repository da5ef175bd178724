"""What all formats share: telling paragraphs, headings, notes and their numbers apart."""
