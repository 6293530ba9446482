"""Ranking a paper's passages, and putting a probability on each direction, by fitted weights."""
