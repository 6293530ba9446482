"""The rules that judge whether a paper is about a question."""
