# Of the directions that an engine gave on the held-out half of benchmarks/evidence.py, how many
# were right. Reports print this; docs/extraction.md has the method.
extractive: {right: 101, of: 108, sample_wrong: 12, sample_of: 40}
