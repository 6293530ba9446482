rule appraise:
    """What a verdict, a comparison, a blueprint or a bibliography needs beyond the text."""
    input:
        build.reads("publish.appraisal.step"),
        build.after("cleared", build.each(layout.UNIT_EVIDENCE)),
        order=build.order("publish.appraisal.step"),
    output:
        layout.APPRAISAL,
    shell:
        "{JOB} {input.order:q}"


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
            layout.NOTICES,
            build.if_online(layout.COMPLETED, layout.FETCHED),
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
