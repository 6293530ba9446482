"""Sentences, numbers, terms, names and DOIs."""
