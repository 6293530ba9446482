# Words that tell whose figure is whose. Each entry is a regular expression, matched as whole words in any case.

# An arm that gets nothing.
control: ['placebos?', 'controls?', sham, '(?:normal )?saline', vehicle, 'wait(?:ing)?[- ]?list', untreated,
  '(?:usual|standard|routine) care']
# With one of `arm` after it, the arm that gets the option, in a study against a control.
treated: [intervention, experimental, treatment, treated, study, test, active]
arm: [group, arm, patients, participants, subjects, students, children, 'plots?']
# A column that is no arm's.
whole: [total, all, overall, combined]
# A column that gives how far each arm moved.
change: ['changes?', 'Δ', delta]
# A number with one of these is how much an arm was given, if it stands beside the arm's name.
dose: ['[mµμu]?g(?:/\w+)*', mcg, 'I?U(?:/\w+)*', '(?:kg|t|Mg)/ha']
# A figure from before the arms were treated.
start: [baseline, before, 'pre-?(?:treatment|operative|test|intervention)?', initial]
# A ratio between the arms.
ratio: ['(?:relative )?(?:risk|odds|hazard|rate) ratio', relative risk, '(?-i:RR|OR|IRR)']
