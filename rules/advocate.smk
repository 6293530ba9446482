rule check_advocate:
    """Gate 6c."""
    input:
        build.after("cleared", layout.REPORT, build.each(layout.UNIT_EVIDENCE)),
        order=build.order("write.advocate.sections_gate"),
    output:
        layout.gate(layout.ADVOCATE_GATE),
    localrule: True
    shell:
        "{JOB} {input.order:q}"


rule check_whole_advocate:
    """Gate 7.5."""
    input:
        build.after("cleared", layout.SYNTHESIZED),
        order=build.order("write.advocate.whole_gate"),
    output:
        layout.gate(layout.WHOLE_ADVOCATE_GATE),
    localrule: True
    shell:
        "{JOB} {input.order:q}"
