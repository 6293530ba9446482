"""Deciding what is relevant."""
