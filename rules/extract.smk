from litmake.workflow import publish_plan


rule findings:
    """Read one unit's sources, under the quote rule."""
    input:
        build.after("dossiers", layout.DOSSIER),
        order=build.order("extract.findings"),
    output:
        layout.FINDINGS,
        layout.FINDINGS_MD,
    shell:
        "{JOB} {input.order:q}"


rule group_findings:
    """Group one unit's findings into claims."""
    input:
        build.after("dossiers", layout.DOSSIER, layout.FINDINGS),
        order=build.order("extract.grouping"),
    output:
        layout.UNIT_EVIDENCE,
    shell:
        "{JOB} {input.order:q}"


rule claims:
    """Every unit's claims."""
    input:
        build.after("dossiers", build.each(layout.UNIT_EVIDENCE)),
        order=build.order("extract.claims"),
    output:
        layout.CLAIMS,
        layout.CLAIMS_MD,
    shell:
        "{JOB} {input.order:q}"


rule check_minimum:
    """Every unit has enough sources."""
    input:
        build.after("dossiers", build.each(layout.UNIT_EVIDENCE), build.each(layout.SEARCHES)),
        order=build.order("extract.minimum_gate"),
    output:
        layout.gate("minimum"),
    shell:
        "{JOB} {input.order:q}"


rule check_depth:
    """Gate A."""
    input:
        build.after("dossiers", layout.CLAIMS, build.each(layout.UNIT_EVIDENCE)),
        order=build.order("extract.depth_gate"),
    output:
        layout.gate("depth"),
    shell:
        "{JOB} {input.order:q}"


rule check_safety:
    """Gate B."""
    input:
        build.after(
            "dossiers", layout.SOURCES, build.each(layout.SEARCHES), build.each(layout.FINDINGS)
        ),
        order=build.order("extract.safety_gate"),
    output:
        layout.gate("safety"),
    shell:
        "{JOB} {input.order:q}"


checkpoint cleared:
    """Nothing is written before this. It spares the sections whose evidence is unchanged."""
    input:
        build.after(
            "dossiers", layout.passed("minimum"), layout.passed("depth"), layout.passed("safety")
        ),
    output:
        touch(build.cleared),
    localrule: True


rule contradictions:
    """Why the studies of each contested claim differ."""
    input:
        build.reads("extract.contradictions"),
        build.after("cleared", build.each(layout.UNIT_EVIDENCE)),
        order=build.order("extract.contradictions"),
    output:
        layout.CONTRADICTIONS,
    shell:
        "{JOB} {input.order:q}"


if publish_plan.is_structured(build.setup):

    rule structure_findings:
        """The figures in one unit's findings, each under its arm."""
        input:
            build.after("cleared", layout.UNIT_EVIDENCE),
            order=build.order("extract.structured.unit"),
        output:
            layout.STRUCTURED,
        shell:
            "{JOB} {input.order:q}"
