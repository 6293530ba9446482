# `ancient` lets gate 1 run again alone, but then hides from Snakemake what is stale behind it.
SCOPE_PASSED = layout.passed("scope")
if build.sources_are_current():
    SCOPE_PASSED = ancient(SCOPE_PASSED)


rule question:
    """The question, with its search terms and options."""
    input:
        order=build.order("scope.question"),
    output:
        layout.QUESTION,
    shell:
        "{JOB} {input.order:q}"


rule unit:
    """One unit, with its key terms."""
    input:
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
