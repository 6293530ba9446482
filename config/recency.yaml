# The first policy with one of its words in the question applies; otherwise `scientific`.
fast_moving:
  max_age_years: 1.5
  words: [LLM, large language model, GPT, transformer, crypto, blockchain, latest, current state]
historical:
  max_age_years: null
  words: [philosophy, history, origins, foundational]
scientific:
  max_age_years: 5
  words: []
