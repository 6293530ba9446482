# What a claim needs for each label.
confidence:
  agreeing_studies: 3
  full_texts: 2
  contesting_nulls: 2
  contesting_share: 0.3333334

# Each gate's checks. One that is not `blocking` only warns, but `no_placeholder`,
# `numbers_match` and `sentence_rule` always block. `preset` as a threshold is the preset's sources per unit.
gates:
  scope:
    question_present: {blocking: true, threshold: 2}
    success_criterion: {blocking: true, threshold: 1}
    in_scope: {blocking: true, threshold: 1}
    out_of_scope: {blocking: false, threshold: 1}
    question_specific: {blocking: false, type: judgment}
  retraction:
    sources_checked: {blocking: false}
    retracted_excluded: {blocking: true}
  minimum:
    sources_per_unit: {blocking: true, threshold: preset}
    claims_made: {blocking: true, threshold: 1}
  depth:
    confidence_earned: {blocking: true}
  safety:
    queries_per_unit: {blocking: true, threshold: 4}
    hits_read: {blocking: true}
  section:
    paper_count: {blocking: true, threshold: preset}
    narrative_present: {blocking: true}
    no_placeholder: {blocking: true}
    sentence_rule: {blocking: true}
    citations_dated: {blocking: false}
    addresses_thesis: {blocking: true, type: judgment}
  facts:
    numbers_match: {blocking: true}
    citations_support: {blocking: true, type: judgment}
    sections_agree: {blocking: true, type: judgment}
    no_obvious_gap: {blocking: false, type: judgment}
    data_has_method: {blocking: false, type: judgment}
  advocate:
    ran: {blocking: true}
    thesis_found: {blocking: true}
    exchanges: {blocking: true, threshold: 2}
    challenges_answered: {blocking: true}
    open_share: {blocking: true, threshold: 50}
    thesis_sound: {blocking: true, type: judgment}
  whole_advocate:
    ran: {blocking: true}
    thesis_found: {blocking: true}
    exchanges: {blocking: true, threshold: 2}
    challenges_answered: {blocking: true}
    coherent: {blocking: true, type: judgment}
    themes_valid: {blocking: true, type: judgment}
  final:
    p0_fixed: {blocking: true}
    p1_fixed: {blocking: false}
    no_placeholder: {blocking: true}
    uniform_citations: {blocking: false}
    sentence_rule: {blocking: true}
    one_voice: {blocking: true, type: judgment}
