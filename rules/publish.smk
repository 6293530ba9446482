rule deliverable:
    """The report, and the JSON that it can be verified from."""
    input:
        build.reads("publish.deliverable"),
        build.after(
            "cleared",
            layout.SOURCES,
            layout.CLAIMS,
            layout.LIBRARY,
            layout.DEDUP_LOG,
            layout.QUESTION,
            build.each(layout.UNIT),
            build.each(layout.FINDINGS),
            build.each(layout.SEARCHES),
            build.if_online(layout.COMPLETED, layout.NOTICES, layout.FETCHED),
            build.found,
        ),
        order=build.order("publish.deliverable"),
    output:
        layout.DELIVERABLE,
        layout.EDITION,
        layout.FINAL_SOURCES,
        layout.FINAL_FINDINGS,
        layout.FINAL_CLAIMS,
        layout.EVIDENCE,
        layout.BIBTEX,
        layout.RIS,
    shell:
        "{JOB} {input.order:q}"


rule critique:
    """How the finished run measures up."""
    input:
        build.reads("publish.critique"),
        build.contradictions,
        order=build.order("publish.critique"),
    output:
        layout.CRITIQUE,
    localrule: True
    shell:
        "{JOB} {input.order:q}"
