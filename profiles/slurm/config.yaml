# `snakemake --profile profiles/slurm --config slug=x`. See docs/clusters.md.
executor: slurm
jobs: 50
# Cheap steps, gates and network steps run where Snakemake does, this many at a time.
local-cores: 2
latency-wait: 60
# Unlike sacct, squeue works without an accounting database.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 15

# Every job uses one core. Times are in minutes.
default-resources:
  mem_mb: 2000
  runtime: 240 # a step that waits for a model or a service
  # slurm_account: my-project
  # slurm_partition: short
set-resources:
  read:
    mem_mb: 4000 # a file may have 200 MB
    runtime: 30
  duplicates:
    mem_mb: 4000
    runtime: 60
  screen:
    mem_mb: 4000
