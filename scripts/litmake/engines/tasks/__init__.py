"""What an engine can be asked: a typed request and reply for each task."""
