"""File formats, told apart by their content."""
