"""The devil's advocate: stages 6c and 7.5."""
