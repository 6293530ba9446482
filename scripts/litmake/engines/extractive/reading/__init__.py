"""The rules that read one paper: its arms, its outcomes and which way each result points."""
