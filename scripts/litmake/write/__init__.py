"""From claims to checked prose."""
