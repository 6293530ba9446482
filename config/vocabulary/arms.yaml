# How papers name what they compare. Each entry is a regular expression, matched as whole words in any case.

arm: ['groups?', 'arms?', 'cohorts?', 'conditions?', 'plots?', pots, 'class(?:es|rooms?)',
  sections]
# An arm that gets nothing, whatever else is said of it.
inert: ['(?:\w-)?placebos?(?! (?:run|lead)-in)', sham, '(?:normal )?saline', NaCl, '(?:sterile|distilled) water', maltodextrin, vehicle, 'wait-?(?:ing)?[- ]?list',
  'un(?:treated|amended|fertili[sz]ed|supplemented|inoculated|exposed|modified)',
  'non-?(?:treated|amended|supplemented|users)',
  'no (?:treatment|intervention|drug|amendment|supplement\w*)(?! differen| effect)', '(?:usual|standard|routine) care',
  '(?:business|treatment)[- ]as[- ]usual']
# An arm that gets nothing, unless the paper says what it got.
control: ['controls?', comparison, reference, conventional, standard]
# With the noun after it, this names an alternative: "traditional lectures".
usual: [usual, conventional, traditional, standard, ordinary]
# The same, where no word such as "group" stands beside it.
bare_control:
  - controls
  - control(?= (?:participants|patients|subjects|children|women|students|schools))
  - (?:(?<=the )|(?<=than )|(?<=vs )|(?<=vs\. )|(?<=versus )|(?<=to )|(?<=with )|(?<=and ))control(?! of)
  - (?<=than )without(?=\W*$| it\b)
  - baselines
  - (?:compared|competing) (?:models|methods|systems)
  - baseline (?:model|method|system)s?
  - (?<=than the )baseline(?! (?:val|lev|sco|meas))
control_code: [con, cont, ctrl, ctl, pla, pbo, plc]
# An arm that gets the paper's subject, unless the paper says what it got.
treated: ['intervention(?:al)?', experimental, treatment, treated, study, active, test, case,
  'supplement(?:ed|ation)?', amended, trial]
many_arms: ['(?:three|four|five|six|[3-6])[- ](?:\w+ ){0,2}(?:groups?|arms?|conditions|treatments)']
both: [combination, combined]
own_method: ['our (?:method|model|approach|system)', 'active[- ](?:treatment|treated|regimen|drug|therapy)s?',
  verum, '(?:intervention|supplemented) (?:participants|patients|subjects|children|women|students|schools)',
  '(?:intervention|experimental|treatment)(?= (?:and|or|vs\.?|versus|than) (?:the )?(?:control|placebo))',
  '(?<=in the )intervention(?= (?:and|vs|versus|than|compared) )',
  'the proposed (?:method|model|approach|system)']
given: ['receiv(?:e[ds]?|ing)',
  '(?:was|were) (?:given|administered|treated|injected|infused|prescribed|supplemented|fed|taught|amended|premedicated|sedated)',
  '(?:treated|amended|supplemented) with', took, 'consum(?:ed|ing)', got, underwent, used, had]
placebo: [placebo, sham]
trial: [placebo, 'randomi[sz]ed', 'randomly (?:assigned|allocated|divided)']
allocated: ['randomi[sz]ed', randomly, 'assign(?:ed)?', allocated, divided, 'receiv(?:e[ds]?|ing)',
  given, administered, 'compar(?:e[ds]?|ing|ison)', versus, applied, treated, amended, taught,
  'evaluated?', either]
assigned: ['randomi[sz]ed', randomly, assigned, allocated, 'receiv(?:e[ds]?|ing)', 'compare[ds]?', applied,
  taught, amended, 'evaluated?']
combined: [plus, '(?:in )?combin(?:ed|ation|ing) with', added to, add-on to, in addition to,
  '(?:along|together) with', '(?:an? )?(?:adjuvants?|adjuncts?|additives?) (?:to|with)', on top of]
# In a title, what follows one of these is what every arm had.
everyone_had: ['(?:add-on|added) (?:therapy )?to', '(?:controlled|uncontrolled) (?:with|on|by)', despite,
  '(?:patients|subjects|adults|people|diabetes) (?:treated with|receiving|taking|on)']
# The same, even if an arm is called after it.
added_to: ['(?:adjuvants?|adjuncts?|additives?) (?:to|with|for)', '(?:adding|addition of) (?:\S+ ){1,5}to',
  'added to']
# A title with one of these tests a mixture, unless an arm had a part of it alone.
mixture: ['(?:dual|triple|(?:two|three)\W+(?:agent|drug))(?= (?:\w+ )?(?:therapy|analgesia|regimen))',
  'co-?supplementation', 'combination of', 'combination therapy with \w+ and']
# An arm described in these words had more of what the others had, and so is no control.
intensified: ['doubl(?:e|ed|ing)[- ](?:the )?dos\w+', 'increased[- ]dos\w+', 'up-?titrat\w+', intensified]
# A summary with none of these, no control and no placebo has no arm that lacks the option.
lacking: [without, 'add(?:ed|ing|ition|-on)', 'adju(?:vant|nct)\w*', plain, 'or not', nothing,
  'no \w+ groups?', 'non-\w+ groups?', 'did not receive', 'received no', usual, routine]
# An arm described in these words had all that the one before it had.
as_before: ['(?:the same|a similar) (?!volume|dose|amount)[\w ]{0,30},? (?:plus|in addition to|fortified|supplemented)']
# Before "versus" and an option, these set two ways of giving it against each other.
manner: ['\w{3,}(?:ed|al|ous|ic|ar|ive|ent)', oral, early, late, high, low, daily, weekly, '\w+[- ]dose']
carrying: ['(?:supplemented|fortified|enriched) with', containing]
alone: [alone, only, monotherapy]
# What may stand between two arms of one list.
in_list: [and, or, nor, in, the, with, both, to, those, that, of, treatment]
# After a name, these show that it was measured and not given.
not_given: ['(?:de|in)?(?:suf)?ficien(?:t|cy)', intake, receptor]
withheld: ["no", not, without, non, instead of, except, '(?:withdrawal|discontinuation|removal|omission) of',
  removing, stopping, 'placebo (?:of|for)']
unit: ['[mµμunk]?g', mcg, 'm[lL]', cc, 'I?U', 'units?', CFU, '%', t, Mg, 'tonnes?', ppm, mmol, Gy]
carrier: ['m[lL]', cc, '%']
high_dose: ['(?:high(?:er)?|full)[- ]dose']
low_dose: ['(?:low(?:er)?|half)[- ]dose']
# Words that never name a treatment, beside stop words and the words of results.yaml.
plain: >-
  one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen seventy eighty ninety hundred twenty thirty forty fifty sixty first second third fourth
  last latter former same other another either neither only alone respectively total equal equally single double
  twice once daily weekly monthly day week month year hour minute min sec time period phase times per via no not
  patient participant subject child children adult women men male female infant student people individual
  volunteer age aged old young younger older elderly healthy normal whole entire different separate parallel
  respective corresponding matching matched identical following followed follow next new present current
  dose dosage dosing loading maintenance bolus infusion injection solution volume tablet capsule sachet pill
  drug medication agent therapy regimen monotherapy combination preparation formulation product administration
  application oral orally intravenous intravenously iv intrathecal intramuscular subcutaneous intranasal topical
  caudal nasal hyperbaric isobaric diluted dilution containing contain mixed mixture added addition additional
  continuous initial rescue preservative free plain body weight kg ml mg bid qd bd od ha high low medium
  moderate mild severe full half small large short long early late random blind blinded open label prospective
  clinical controlled efficacy safety outcome primary secondary analysis method model approach system
  use using used made give take taking start end induction surgery operation procedure anesthesia analgesia
  expected observed seen found shown reported noted obtained achieved recorded measured included consisted
  comprised served named called table figure fig baseline value number type kind rest set similar versus
  pre post non sub inter intra whom whose here thus then again just even still yet way part point
  difference comparative response performance research upper right left across remaining until beginning
  many every various incremental therapeutic supplemental parameter pilot sequence category regard presence
  vivo vitro life real ethnic surgical provide typical disease care lifestyle fed premedication concomitant
  effectiveness protocol objective postoperative resting consumer drinker user habitual
  overweight obese lean fasting confidence interval interventions tds tid responder
  village office home cluster site centre center hospital clinic sulfate sulphate hydrochloride
