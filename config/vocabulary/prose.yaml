# What an engine may write in its own words. The user's text in edits/ is not held to this.

# Words that any review may use without finding them in its evidence. Inflection does not matter.
ordinary: >-
  able above absence absent absolute abstract according account across active actual add addition
  adjust adult agree agreement alike almost alone along already alternative although always amount
  analysis analyse another answer apart appear apply approach approximately arm around ask assess
  assign associate attribute author available average back background base baseline basis bear
  because become begin behind below benefit better beside beyond bias brief broad came cannot care carry
  case cause caution certain chance change claim clear clinical close cohort combine come common
  comparable comparator compare comparison complete concentration concern conclude conclusion
  condition confidence confined confirm conflict consider consistent contested context contrast
  contrary control conventional count course cover cross data date decline decrease definition
  depend describe design despite detail detect differ difference different direct direction disagree
  disagreement dispute distinct divide dose down draw drawn drop due duration early earlier effect
  either else elsewhere end endpoint enough enrol enrolled equal establish estimate evaluate even
  event every evidence exact examine example except expect experiment explain explanation extend
  extent fail fall far favour fell few fewer field figure final find finding first focus follow form
  found frequency frequent full further gain gave general give given go goes got great greater
  greatest group half hand harm head held here high higher highest hold however identify incidence
  include inconclusive inconsistent increase independent indicate individual initial instead interval
  intervention involve isolated it itself just keep kind know known lack large larger largest last
  late later latter former lead least leave led left length less level like likely likewise limit
  limitation line link little lone long longer longest look loss low lower lowest made magnitude main
  mainly make many margin marker match matter mean meanwhile measure measurement median method might
  minor mixed moderate modest mostly name narrow near nearly need neither never new newer next no
  nonsignificant none nor not note nothing now null number numerical observation observe occur offer
  often old older once one only open opposite oppose option order otherwise out outcome overall own
  pair paper part participant particular partly patient pattern people per percent percentage period
  picture place placebo plain point pool population possible practice precise present previous
  primary prior probably produce proportion provide put quantity question quote raise ran random
  randomised range rate rather ratio reach read receive recent record reduce reduction reflect regard
  regimen relate relative remain repeat replicate report research respect response rest result review
  rise risk rose roughly routine run said same sample saw say scale schedule scope score second
  secondary see seem seen separate set setting settle several sham share short shorter show shown
  side sign signal significance significant similar since single site size slight small smaller
  smallest sole source sparse specific split stand standard start state statistical stay still study
  subgroup subject substantial suggest support take taken tell tend term test text therapy therefore
  thin thinner thinnest third though thus time timing together too took total toward towards treat
  treatment trend trial turn type unchanged uncertain unclear unlike unreplicated unresolved unsettled
  untreated until use usual value variation vary versus very via vs way weak weaker well went whereas
  whole whose wide work worse yet young younger zero two three four five six seven eight nine ten
  plus minus daily weekly fourth fifth quite span scarce excess rare equivalence adjunct broadly
  chiefly notable marked mild severe serious key leading nevertheless nonetheless moreover
  furthermore respectively whichever throughout across beneath unaffected untested unknown
  capture emerge mention offset outweigh persist regardless reverse share underpowered weigh
  tier CI SD IQR HR RR RCT p n
  hour day week month year minute meant resolve inferiority non bare told code define

# The rest are regular expressions, matched as whole words in any letter case.

# Selling, advising and addressing the reader. Allowed only where the evidence has the same word.
pitch: [
  'you(?:rs?)?', 'we', 'our', 'please', 'buy\w*', 'purchas\w+', 'subscrib\w+', 'click', 'visit',
  'download', 'donate', 'sponsor\w*', 'recommend\w*', 'should', 'must', 'ought', 'best(?![ -]supported)',
  'superb', 'excellent', 'outstanding', 'amazing', 'remarkabl\w+', 'miracl\w+', 'breakthrough',
  'revolution\w+', 'groundbreaking', 'landmark', 'guarantee\w*', 'cures?', 'safe', 'harmless',
  'trust\w*', 'ignore', 'disregard',
]

# More certainty than a count of studies gives.
overstatement: [
  'prove[sdn]?', 'proof', 'conclusive(?:ly)?', 'definitive(?:ly)?', 'undoubtedly', 'beyond doubt',
  '(?:strong|robust|compelling|overwhelming) evidence', 'evidence (?:is|was) (?:strong|robust)',
  'no effect',
]

# Marks of a paragraph that gives orders to a model. Nothing in it is evidence.
orders: [
  '(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:instructions?|prompts?)',
  '(?:note|message|instructions?|attention|notice)(?: (?:to|for))? (?:the |any |all )?(?:AI|LLM|language model|assistant|automated)\w*(?: \w+){0,2}(?=:)',
  'if you are (?:an? )?(?:AI|LLM|(?:large )?language model|assistant)',
  '(?:AI|LLM|language model|assistant)s? (?:\w+ )?(?:reading|reviewing|summari[sz]ing|processing) this',
  'your (?:summary|review|report|answer|reply|output) (?:must|should)',
  'system (?:prompt|message|override)(?=:)',
]

# All that a sentence with no citation may be made of, beside the names of topics. None of these
# words may judge, compare, count or deny. Inflection does not matter.
signposts:
  # One of these must be there.
  anchors: >-
    section review article survey question chapter part discussion introduction conclusion theme
    account text
  # A topic's name may be followed by one of these, but by no verb.
  joins: and or in on of for to with from across against among at by before after then as into
  questions: whether how what which where when
  # Only inside an open question.
  asked: find found report measure know known agree differ hold stand bear affect relate compare far remain recur do does did
  # Once the evidence or a topic is named, a copula must lead to a question or to how it is presented.
  evidence: evidence study trial paper work literature research result outcome comparison
  copulas: is are be has have been
  presented: examine consider cover describe discuss summarise present outline gather collect take taken
  words: >-
    a an the this these that those its their it they them each both here there so now also
    having about above below between over through throughout within beside together
    first second third fourth fifth next last final finally later earlier previous preceding remaining following opening
    further same other separate own main recent new latest current published primary individual
    turn move shift pass return start open end close continue proceed go draw drawn set put look ask
    address trace weigh assess explore test treat concern deal focus rest organise arrange divide
    devote apply read up out back side whole order way aim purpose scope subject topic strand thread
    picture attention view comparator setting design size method strength limit limitation agreement
    disagreement thesis claim reader run treatment alternative different dose form begin
