"""The stages that only a REVIEW has, from the earlier reviews to the polish."""
