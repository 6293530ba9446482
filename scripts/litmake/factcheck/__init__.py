"""Whether a source bears out a sentence: for loop 5 and for `litmake check`."""
