rule convert:
    """The deliverable in another format."""
    input:
        build.reads("publish.convert"),
        order=build.order("publish.convert"),
    output:
        layout.CONVERTED,
    wildcard_constraints:
        format="html|docx|pdf|tex",
    shell:
        "{JOB} {input.order:q}"


rule spreadsheet:
    """Every finding as a row."""
    input:
        build.reads("publish.formats.spreadsheet"),
        order=build.order("publish.formats.spreadsheet"),
    output:
        layout.FINDINGS_CSV,
    localrule: True
    shell:
        "{JOB} {input.order:q}"
