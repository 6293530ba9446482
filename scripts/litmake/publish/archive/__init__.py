"""A finished run as one file that can be passed on, verified and replayed."""
