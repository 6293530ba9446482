"""Adding evidence after writing has begun, by the rules that the first evidence met."""
