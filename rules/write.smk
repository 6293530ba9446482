if not build.setup.is_review:

    rule section:
        """One unit's narrative."""
        input:
            build.after("cleared", layout.UNIT_EVIDENCE),
            order=build.order("write.section"),
        output:
            layout.SECTION,
            layout.SECTION_MD,
        shell:
            "{JOB} {input.order:q}"

    rule check_section:
        """Gate 6a."""
        input:
            build.after("cleared", layout.SECTION, layout.UNIT_EVIDENCE),
            order=build.order("write.section_gate"),
        output:
            layout.gate(layout.SECTION_GATE),
        shell:
            "{JOB} {input.order:q}"

    rule assemble:
        """The answer, the summary and the sections as one document."""
        input:
            build.reads("write.assemble"),
            build.after("cleared", build.each(layout.UNIT_EVIDENCE)),
            order=build.order("write.assemble"),
        output:
            layout.REPORT,
            expand(layout.SECTION_MD, unit=[layout.ANSWER, layout.SUMMARY]),
        shell:
            "{JOB} {input.order:q}"


rule check_facts:
    """Gate 6b."""
    input:
        build.after("cleared", layout.REPORT, build.each(layout.UNIT_EVIDENCE)),
        order=build.order("write.facts_gate"),
    output:
        layout.gate("facts"),
    shell:
        "{JOB} {input.order:q}"


rule check_final:
    """Gate 8."""
    input:
        build.reads("write.final_gate"),
        build.after("cleared", build.each(layout.UNIT_EVIDENCE)),
        order=build.order("write.final_gate"),
    output:
        layout.gate("final"),
    shell:
        "{JOB} {input.order:q}"
