"""The quote rule, the sentence rule and confidence. Pure functions."""
