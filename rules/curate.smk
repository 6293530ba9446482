rule duplicates:
    """Join the records that are one work."""
    input:
        build.if_online(layout.COMPLETED) or layout.LIBRARY,
        build.found,
        [build.scoped("curate.duplicates")] * build.setup.settings.online,
        order=build.order("curate.duplicates"),
    output:
        layout.WORKS,
        layout.DEDUP_LOG,
        layout.DUPLICATES_MD,
    shell:
        "{JOB} {input.order:q}"


rule notices:
    """Look each work up in the list of retractions, and online."""
    input:
        layout.WORKS,
        build.if_online(layout.SCREENING),
        [build.scoped("curate.notices")] * build.setup.settings.online,
        order=build.order("curate.notices"),
    output:
        layout.NOTICES,
    shell:
        "{JOB} {input.order:q}"


rule sources:
    """Each work's status, tier and access."""
    input:
        layout.WORKS,
        layout.SCREENING,
        layout.NOTICES,
        build.if_online(layout.FETCHED),
        build.each(layout.SEARCHES),
        build.scoped("curate.sources"),
        order=build.order("curate.sources"),
    output:
        layout.SOURCES,
        layout.SOURCES_MD,
        layout.RETRACTION_FLAGS,
    shell:
        "{JOB} {input.order:q}"


rule check_retraction:
    """Gate C."""
    input:
        layout.SOURCES,
        layout.NOTICES,
        build.scoped("curate.retraction_gate"),
        order=build.order("curate.retraction_gate"),
    output:
        layout.gate("retraction"),
    shell:
        "{JOB} {input.order:q}"


checkpoint dossiers:
    """A slice for each unit. As a checkpoint, it spares the units whose slice is unchanged."""
    input:
        layout.SOURCES,
        layout.QUESTION,
        build.searches_shown,
        build.each(layout.UNIT),
        layout.passed("scope"),
        layout.passed("retraction"),
        order=build.order("curate.dossiers"),
    output:
        build.each(layout.DOSSIER),
    localrule: True
    shell:
        "{JOB} {input.order:q}"
