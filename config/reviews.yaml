# How a REVIEW finds the review articles that came before it.

# Of the works that report on other studies, those with one of these in their title or
# publication type are review articles.
genres: [review, meta-analysis, survey of the literature]
# How many reviews a ranking strategy finds.
per_strategy: 10
# The least cosine between a review's words and those of the primary sources, to be close to them.
closeness: 0.2
# How many are annotated and built on.
taken: 12
