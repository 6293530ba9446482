"""The data that stages pass to each other, and the errors."""
