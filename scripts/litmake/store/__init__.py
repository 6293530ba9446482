"""Atomic files, validated artifacts and the content-addressed store."""
