"""From sources to findings and claims."""
