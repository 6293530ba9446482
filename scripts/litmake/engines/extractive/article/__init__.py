"""The parts of a review article, written by rules from what code computed."""
