rule read_urls:
    """Fetch and parse the URLs that `library` names."""
    input:
        order=build.order("discover.urls"),
    output:
        layout.URL_SHARD,
    shell:
        "{JOB} {input.order:q}"


rule complete:
    """Fill the gaps in the library's metadata."""
    input:
        layout.LIBRARY,
        build.scoped("curate.completion"),
        order=build.order("curate.completion"),
    output:
        layout.COMPLETED,
    shell:
        "{JOB} {input.order:q}"


rule search_online:
    """Search, screen, test for saturation and snowball, for one unit."""
    input:
        layout.QUESTION,
        layout.UNIT,
        layout.COMPLETED,
        build.scoped("discover.online"),
        order=build.order("discover.online"),
    output:
        layout.FOUND,
    shell:
        "{JOB} {input.order:q}"


rule open_copies:
    """The open full text of the relevant works that are not retracted."""
    input:
        layout.WORKS,
        layout.SCREENING,
        layout.NOTICES,
        build.scoped("curate.fetch"),
        order=build.order("curate.fetch"),
    output:
        layout.FETCHED,
    shell:
        "{JOB} {input.order:q}"


rule online_views:
    """Each pass of all units in one view, and the papers worth fetching by hand."""
    input:
        layout.SOURCES,
        layout.WORKS,
        layout.FETCHED,
        build.each(layout.SEARCHES),
        build.scoped("curate.online_views"),
        order=build.order("curate.online_views"),
    output:
        expand([layout.PASS, layout.PASS_MD], name=build.viewed_passes),
        layout.PAYWALLED_MD,
    shell:
        "{JOB} {input.order:q}"


rule fetch:
    """Every step that needs the network, so that the rest can be built where there is none."""
    input:
        build.fetched,
