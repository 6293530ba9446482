rule gate:
    """Stop the build if a gate's check failed. The check's file is kept either way."""
    input:
        layout.GATE,
        order=build.order("gates.enforce"),
    output:
        layout.PASSED,
    localrule: True
    shell:
        "{JOB} {input.order:q}"
