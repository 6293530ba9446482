"""Which records are one work. Pure functions."""
