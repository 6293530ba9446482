"""From checked prose to the deliverable."""
