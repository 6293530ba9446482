quick:
  min_sources_per_unit: 2
  extraction_depth: light
  passes: [academic, practitioner]
  snowball: {enabled: false, max_seeds_per_unit: 5, max_snowball_sources: 10}
  safety_gate: false
  always_structured: false
  loops: [5]
  max_iterations: 1
  supervision_budget: 500000
  tier_targets: &targets {academic: 0.70, practitioner: 0.25, other: 0.05}
standard:
  min_sources_per_unit: 3
  extraction_depth: medium
  passes: &passes [academic, practitioner, counterevidence]
  snowball: &snowball {enabled: true, max_seeds_per_unit: 5, max_snowball_sources: 10}
  safety_gate: true
  always_structured: false
  loops: [1, 3, 5]
  max_iterations: 2
  supervision_budget: 1000000
  tier_targets: *targets
thorough:
  min_sources_per_unit: 5
  extraction_depth: deep
  passes: *passes
  snowball: *snowball
  safety_gate: true
  always_structured: false
  loops: [1, 2, 3, 4, 5]
  max_iterations: 3
  supervision_budget: 4000000
  tier_targets: *targets
decision-support:
  min_sources_per_unit: 4
  extraction_depth: deep
  passes: *passes
  snowball: *snowball
  safety_gate: true
  always_structured: true
  loops: [1, 2, 3, 5]
  max_iterations: 2
  supervision_budget: 2000000
  tier_targets: *targets
