rule read:
    """Parse one shard of the library into the store."""
    input:
        order=build.order("discover.read"),
    output:
        layout.SHARD,
    shell:
        "{JOB} {input.order:q}"


rule library:
    """Every record that was read, and every file that was not."""
    input:
        expand(layout.SHARD, shard=build.shards),
        build.urls,
        order=build.order("discover.library"),
    output:
        layout.LIBRARY,
        layout.LIBRARY_MD,
    shell:
        "{JOB} {input.order:q}"


rule screen:
    """Which works are about the question."""
    input:
        layout.WORKS,
        layout.QUESTION,
        build.found,
        build.scoped("discover.screening"),
        order=build.order("discover.screening"),
    output:
        layout.SCREENING,
    shell:
        "{JOB} {input.order:q}"


rule search:
    """The library and counterevidence passes of one unit."""
    input:
        layout.WORKS,
        layout.SCREENING,
        layout.QUESTION,
        layout.UNIT,
        build.if_online(layout.FETCHED),
        build.if_searching(layout.FOUND),
        build.scoped("discover.search"),
        order=build.order("discover.search"),
    output:
        layout.SEARCHES,
    shell:
        "{JOB} {input.order:q}"


rule counterevidence:
    """The counterevidence pass of all units, in one view."""
    input:
        build.each(layout.SEARCHES),
        build.scoped("discover.counterevidence"),
        order=build.order("discover.counterevidence"),
    output:
        layout.COUNTEREVIDENCE,
        layout.COUNTEREVIDENCE_MD,
    shell:
        "{JOB} {input.order:q}"
