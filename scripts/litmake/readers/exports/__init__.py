"""Formats that hold many bibliographic records."""
