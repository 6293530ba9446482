from litmake.workflow import supervise_plan


rule start_from:
    """The user's draft, as the report that the loops begin with."""
    input:
        build.reads("supervise.start"),
        order=build.order("supervise.start"),
    output:
        expand([layout.LOOP_REPORT, layout.LOOP_REPORT_MD], loop=supervise_plan.START),
    shell:
        "{JOB} {input.order:q}"


for loop_folder, loop_job in supervise_plan.links(build.setup).items():

    rule:
        name:
            loop_folder
        input:
            build.reads(loop_job),
            order=build.order(loop_job),
        output:
            supervise_plan.outputs(loop_folder),
        shell:
            "{JOB} {input.order:q}"
