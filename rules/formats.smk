rule convert:
    """The report in another format."""
    input:
        build.after("cleared", layout.DELIVERABLE, layout.EDITION),
        order=build.order("publish.convert"),
    output:
        layout.CONVERTED,
    wildcard_constraints:
        format="html|docx|tex",
    shell:
        "{JOB} {input.order:q}"
