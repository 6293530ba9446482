rule changes:
    """What changed since the last finished build."""
    input:
        build.reads("publish.changes.update"),
        order=build.order("publish.changes.update"),
    output:
        layout.CHANGES,
    shell:
        "{JOB} {input.order:q}"


rule archive:
    """The finished run as one file, on request."""
    input:
        build.reads("workflow.archiving"),
        order=build.order("workflow.archiving"),
    output:
        layout.ARCHIVE,
    shell:
        "{JOB} {input.order:q}"
