usage:
  mandatory-flags:
    desc: The slug names the folder in research/ whose SPEC.md is built.
    flags: --config slug=example
  software-stack-deployment:
    conda: true # no rule has an environment of its own; all run in that of environment.yml
    singularity: false
    singularity+conda: false
  report: true
