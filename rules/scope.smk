rule question:
    """The question, with its search terms and options."""
    input:
        build.scoped("scope.question"),
        order=build.order("scope.question"),
    output:
        layout.QUESTION,
    shell:
        "{JOB} {input.order:q}"


rule unit:
    """One unit, with its key terms."""
    input:
        build.scoped("scope.unit"),
        order=build.order("scope.unit"),
    output:
        layout.UNIT,
    shell:
        "{JOB} {input.order:q}"


rule check_scope:
    """Gate 1."""
    input:
        order=build.order("scope.scope_gate"),
    output:
        layout.gate("scope"),
    shell:
        "{JOB} {input.order:q}"


rule scoped:
    """Outlasts a blocked gate 1. Were it missing, Snakemake would rerun all that waits for it."""
    input:
        layout.passed("scope"),
    output:
        touch(build.scope_marker),
