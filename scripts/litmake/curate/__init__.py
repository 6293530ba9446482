"""From candidates to distinct, graded, unretracted sources."""
