"""Running a gate's checks and recording the result."""
