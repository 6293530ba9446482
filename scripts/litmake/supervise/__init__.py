"""The loops that improve the assembled draft."""
