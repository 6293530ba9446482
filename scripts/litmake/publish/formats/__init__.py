"""The deliverable as HTML, DOCX, PDF and LaTeX, and its findings as CSV."""
