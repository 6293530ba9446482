# The words that `litmake check` understands. Any other word is a term, which it looks for in the source.

# Regular expressions, matched as whole words in any case. The first that fits wins.
cues:
  skip: [not only, but also, 'as (?:shown|seen|expected)', in addition, on the other hand, as a result,
    more importantly, 'least[- ]squares?', et al, 'e\.g', 'i\.e', on average, in all, in terms of, at all,
    '(?:with|in) (?:respect|regards?) to', even when, '(?:leads?|led|leading) to',
    '(?:earlier|later|larger|smaller|largest)(?= (?:stud|trial|work|report|research|investigat|paper|experiment))',
    'confidence intervals?', at least]
  # A word of direction that is part of a name, or whose direction cannot be told.
  name: ['(?:higher|lower|larger|smaller|highest|lowest|reduced)(?=[- ](?:doses?|dosages?)\b)',
    'lower(?= (?:limbs?|extremit|abdom|respiratory|back|urinary|segment|(?:o?esophag)))', '(?<=\w-)lowering',
    '(?:(?<=than )|(?<=to )|(?<=versus )|(?<=vs )|(?<=vs\. )|(?<=against )|(?<=compared with )|(?<=than with )|(?<=than the ))no',
    'no(?=-[a-z])', '(?:outperformed|underperformed|surpassed|exceeded)(?= by [a-z])',
    '(?<=who did )not', '(?<=who had )not?', '(?<=who were )not', '(?<=who do )not', 'effects?(?= sizes?)',
    '(?<=side[- ])effects?', '(?<=adverse )effects?', '(?<=or )(?:more|less|greater|higher|lower)(?=[,.;)]| of)']
  above: ['(?:more|greater|higher|longer) than(?= \d)']
  below: ['(?:less|fewer|lower|shorter) than(?= \d)']
  treated: ['(?:treatment|study|test|experimental|intervention|treated|active|case) (?:group|arm)']
  pointer: ['(?:tables?|fig(?:ure)?s?\.?|appendix|additional file) ?S?\d+[a-z]?']
  without: ['without(?= (?:\w+ ){0,3}(?:differen|increas|affect|chang|effect|caus|significan|rais|reduc|compromis|statistic))',
    '(?<!compared )(?<!than )with no']
  insignificant: ['(?:non-? ?|in)significant(?:ly)?', '(?-i:NS|n\.s)', short of (?:statistical )?significance]
  alike: [similar, 'similarly(?<!^similarly)(?<!, similarly)(?!,)', 'comparabl[ey]', 'equal(?:ly)?', equivalent, identical, (?:the )?same(?! (?:time|day|period)),
    indistinguishable, on a par, alike, unaffected, unchanged, unaltered, as effective(?:ly)?]
  not: [no longer, not, 'no(?!\. ?\d)', none, neither, nor, never, cannot, '\w+n[’'']t', 'fail(?:ed|s)? to', 'lack(?:ed| of)',
    absence of, unable to, nobody, nothing]
  against: [rather than, than, '(?:as |when |if )?compar(?:ed|ing) (?:with|to|against)', '(?:in|by) comparison (?:with|to)',
    versus, 'v/?s\.?', relative to, 'in contrast (?:with|to)', as opposed to, unlike, against]
  better: [better, superior(?:ity)?, best, 'more (?:effective|efficacious|favou?rable|successful)(?:ly)?',
    'outperform(?:ed|s|ing)?', 'surpass(?:ed|es)?', 'beats?']
  worse: [worse, inferior(?:ity)?, poorer, worst, 'less (?:effective|efficacious|favou?rable|successful)(?:ly)?',
    'underperform(?:ed|s)?']
  sooner: [faster, earlier, sooner, quicker, 'more (?:rapid|quick)(?:ly)?', fastest, earliest, 'accelerate[ds]?', 'hasten(?:ed|s)?']
  later: [slower, '(?<!hours )(?<!days )(?<!weeks )(?<!months )(?<!years )later', 'delayed', more slowly, slowest, 'slow(?:ed|s)']
  more: [higher, greater, larger, longer, bigger, more, heavier, stronger, deeper, wider, highest, greatest, largest,
    longest, 'exceed(?:ed|s|ing)', commoner, likelier]
  less: [lower, less, lesser, fewer, smaller, shorter, lighter, weaker, milder, narrower, rarer, lowest, least, fewest,
    smallest, shortest]
  rose: ['increas(?:e[ds]?|ing)', rose, 'ris(?:es?|en|ing)', 'rais(?:e[ds]?|ing)', 'elevat(?:e[ds]?|ions?|ing)',
    'prolong(?:ed|s|ation|ing)?', 'up-?regulat\w+', 'boost(?:ed|s|ing)?', 'increments?', 'lengthen(?:ed|s|ing)?',
    'augment(?:ed|s)?', 'heighten(?:ed|s)?', '(?:went|goes|go) up', climbed, grew]
  fell: ['decreas(?:e[ds]?|ing)', 'reduc(?:e[ds]?|ing|tions?)', 'lower(?:ed|s|ing)', fell, 'fall(?:en|ing)?',
    'declin(?:e[ds]?|ing)', 'drop(?:ped|s)?(?![- ]?out)', 'attenuat(?:e[ds]?|ion|ing)', 'suppress(?:ed|es|ing)?',
    'shorten(?:ed|s|ing)?', 'down-?regulat\w+', 'diminish(?:ed|es|ing)?', 'decrements?', 'cuts?(?![- ]?off)',
    'lessen(?:ed|s|ing)?', 'curb(?:ed|s)?', 'blunt(?:ed|s)', '(?:went|goes|go) down', 'shr[aiu]nk']
  improved: ['improv(?:e[ds]?|ing|ements?)', 'enhanc(?:e[ds]?|ement|ing)', 'ameliorat\w+']
  worsened: ['worsen(?:ed|s|ing)?', 'deteriorat\w+', 'impair(?:ed|s)', 'aggravat\w+', 'exacerbate[ds]?']
  differs: ['differ(?:ed|s|ent|ently|ences?)?', 'chang(?:e[ds]?)', 'alter(?:ed|s|ations?)?', 'affect(?:ed|s)?', 'effects?',
    'influence[ds]?', 'impacts?']
  significant: ['significan(?:t|tly|ce)']
  trend: ['trend(?:ed|s)?', 'tend(?:ed|s|ency)', 'numerical(?:ly)?', borderline, 'marginal(?:ly)?']
  supposed: [may, might, 'could(?! not| be (?:seen|observed|found|detected))', would, should, whether, if, 'hypothes\w+',
    'aim(?:ed|s)?', 'objectives?', purpose, 'assum\w+', 'expect(?:ed)?', possibly, unclear, unknown,
    '(?<!shown )(?<!found )(?<!able )(?<!reported )(?<!known )to(?= (?:increase|reduce|improve|decrease|raise|enhance)\b(?! in\b))',
    'to (?:compare|evaluate|assess|investigate|determine|examine|test|explore|detect)']
  turn: [but, whereas, while, whilst, although, though, however, except, despite, yet]
  and: [and, or, as well as]
  between: [between]
  verb: [was, were, is, are, had, has, have, did, does, showed, remained]
  # These end the name of an arm.
  setting: [at, for, during, over, throughout, regarding, 'on', by, among, when, across, because, which, within]

# How a sentence opens that tells of a study before it gives the result.
frames:
  - .{0,200}?\b(?:found|finds?|show(?:ed|s|n)?|report(?:ed|s)?|conclude[ds]?|observe[ds]?|demonstrate[ds]?|suggest(?:ed|s)?|indicate[ds]?|note[ds]?|reveal(?:ed|s)?|confirm(?:ed|s)?|evidence) that
  - (?:in|according to) (?:an?|one|the|this|their|another)\b[^;]{0,80}?\b(?:trial|study|experiment|investigation|RCT|survey|analysis)\b[^,;]{0,120},
# What such an opening may say of any study.
studies: previous prior work publish literature team clinical pilot small large original seminal several
# Words that frame a result and need not be in its passage. Any inflection counts.
filler: >-
  according achieve actually additional additionally again allocate allocation along already amount analysis
  another appear appreciably approach arm article assess assign associate association attain author average become
  brought bring came case clear clearly colleague come compare comparison conclude conclusion confirm
  considerably consistent consistently corresponding coworker data degree demonstrate describe detect detectable develop
  display document done either emerge end ended et evaluate even evidence evident exhibit experience extent finally find
  finding found further furthermore gave get give given go going got group he hence her here
  highly his indeed indicate individual instance interestingly investigator just known largely
  level like likelihood likely made make manage markedly meaningful meanwhile measurable measure moreover
  need notable notably note noticeably number observe obtain occur occurrence offer often one ones order
  outcome overall own paper participant patient people per percent percentage perform person produce
  proportion prove provide put randomise randomize randomly rate RCT reach receive recent recipient record regard remarkably
  report require research researcher respective respectively respect result reveal risk saw say score see seen she show shown
  specifically statistical statistically still study subject substantial substantially suffer suggest take taken taking
  thereby therefore thus together took total treat treatment trial turn undergo underwent upon us use value versus very via
  volunteer way went whose administer administration therapy concentration CI
# Words that need not be in the passage either, unless it has their opposite.
minor: after following post during with some both mean well frequency incidence common frequent commonly frequently
# A sentence that leaves one of these out of its source's clause may say the opposite.
undoing: >-
  prevent inhibit abolish block reverse counteract avoid protect offset eliminate absent free without rare
  rarely few hardly scarcely seldom little negligible unlikely reject refute contrary opposite inverse inversely
# Terms, although they are short or common.
telling: before without all only most
# The first word stands for the others.
synonyms:
  - loss lost lose losing
  - mortality death deaths died die dying
  - children child pediatric paediatric
  - women woman female females
  - men man male males
  - surgery surgical operation
  - adverse side
  - after following
  - before prior
  - control controls
  - frequency incidence
  - efficacy effectiveness effective efficacious
opposites:
  - [high, low]
  - [positive, negative]
  - [positive, inverse]
  - [direct, inverse]
  - [before, after]
  - [with, without]
  - [gain, loss]
  - [good, poor]
  - [good, bad]
  - [long, short]
  - [large, small]
  - [strong, weak]
  - [early, late]
  - [fast, slow]
  - [rapid, slow]
  - [above, below]
  - [majority, minority]
  - [most, few]
  - [maximum, minimum]
  - [present, absent]
  - [success, failure]
  - [benefit, harm]
  - [beneficial, harmful]
  - [promote, inhibit]
  - [stimulate, inhibit]
  - [prevent, cause]
  - [prevent, promote]
  - [older, younger]
  - [mild, severe]
  - [thicker, thinner]
  - [easier, harder]
  - [left, right]
  - [well, poorly]
  - [common, rare]
  - [frequent, rare]
  - [frequency, intensity]
  - [frequency, severity]
  - [frequency, duration]
# Before a number, these allow it to be rounded.
roughly: about around roughly approximately nearly almost some over under
