# Of the directions that an engine gave on the held-out half of benchmarks/evidence.py, how many
# were right; and of a sample of its counted findings on new topics, how many were wrong in any
# respect. Reports print these; docs/extraction.md has the method.
extractive: {right: 101, of: 108, sample_wrong: 12, sample_of: 40}
