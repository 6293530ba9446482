"""PDF, which holds placed glyphs: lines, paragraphs and sections are rebuilt from the layout."""
