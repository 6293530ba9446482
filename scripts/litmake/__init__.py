"""litmake: make for literature reviews."""
