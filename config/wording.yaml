# Controls that a claim names; any other comparator without the subject is called "control".
named_controls: [placebo, sham]
