"""Reading the cited sentences of a manuscript."""
