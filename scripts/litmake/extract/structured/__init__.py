"""Structured extraction: the figures in findings, each under the arm that it belongs to."""
