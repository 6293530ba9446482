# What the extractive engine looks for beside a unit's terms, one query for each aim.
null results: [no significant, not significant, no difference, did not differ, no effect, similar, comparable]
failed replications: [failed to, did not confirm, not replicate, in contrast to, contrary to, inconsistent with]
harms: [adverse, side effect, harm, complication, worse, drawback, toxicity]
criticism: [limitation, bias, underpowered, small sample, confounding, caution]
