"""Finding candidate sources."""
