"""Formats that hold one paper and its text."""
