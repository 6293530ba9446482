from litmake.store import review_layout as names

EVIDENCE = build.each(layout.UNIT_EVIDENCE)
INTRODUCTION = names.SECTION.format(section=names.INTRODUCTION)
INTRODUCTION_ASSIGNMENT = names.ASSIGNMENT.format(section=names.INTRODUCTION)


if build.setup.is_review:

    wildcard_constraints:
        section=names.SECTION_PATTERN,

    rule reviews:
        """The earlier review articles, with their annotations."""
        input:
            build.after(
                "cleared",
                layout.QUESTION,
                layout.WORKS,
                layout.SOURCES,
                build.each(layout.UNIT),
                build.each(layout.SEARCHES),
            ),
            order=build.order("write.review.reviews"),
        output:
            names.REVIEWS,
            names.REVIEWS_MD,
        shell:
            "{JOB} {input.order:q}"

    rule check_reviews:
        """Gate 2."""
        input:
            build.after("cleared", names.REVIEWS, build.each(layout.UNIT)),
            order=build.order("write.review.reviews_gate"),
        output:
            layout.gate("reviews"),
        shell:
            "{JOB} {input.order:q}"

    rule check_papers:
        """The floor of papers, for the run as a whole."""
        input:
            build.after("cleared", EVIDENCE, layout.passed("reviews")),
            order=build.order("write.review.papers_gate"),
        output:
            layout.gate("papers"),
        shell:
            "{JOB} {input.order:q}"

    rule outline:
        """The sections, with their theses and shares."""
        input:
            build.reads("write.review.outline"),
            build.after("cleared", EVIDENCE, names.REVIEWS),
            order=build.order("write.review.outline"),
        output:
            layout.OUTLINE,
            layout.OUTLINE_MD,
        shell:
            "{JOB} {input.order:q}"

    rule check_outline:
        """Gate 3."""
        input:
            build.reads("write.review.outline_gate"),
            order=build.order("write.review.outline_gate"),
        output:
            layout.gate("outline"),
        shell:
            "{JOB} {input.order:q}"

    rule assign:
        """More papers for the sections that are short, and a slice for each writer."""
        input:
            build.reads("write.review.assign"),
            build.after("cleared", EVIDENCE, layout.OUTLINE, names.REVIEWS),
            order=build.order("write.review.assign"),
        output:
            names.GROUNDWORK,
        shell:
            "{JOB} {input.order:q}"

    rule check_section_papers:
        """The floor of papers, for each section."""
        input:
            build.after("cleared", EVIDENCE, names.GROUNDWORK),
            order=build.order("write.review.thinnest_gate"),
        output:
            layout.gate(names.PAPERS_GATE),
        shell:
            "{JOB} {input.order:q}"

    checkpoint outlined:
        """Nothing is written before this. It spares the parts whose slice is unchanged."""
        input:
            build.after("cleared", layout.passed("outline"), layout.passed(names.PAPERS_GATE)),
        output:
            touch(build.outlined),

    rule introduction:
        """What the review examines, and what the earlier ones concluded."""
        input:
            build.after("outlined", INTRODUCTION_ASSIGNMENT),
            order=build.order("write.review.introduction"),
        output:
            INTRODUCTION,
            names.SECTION_MD.format(section=names.INTRODUCTION),
        shell:
            "{JOB} {input.order:q}"

    rule check_introduction:
        """Gate 4."""
        input:
            build.after("outlined", INTRODUCTION, INTRODUCTION_ASSIGNMENT),
            order=build.order("write.review.introduction_gate"),
        output:
            layout.gate(names.INTRODUCTION),
        shell:
            "{JOB} {input.order:q}"

    rule review_section:
        """One section, with its survey of recent work."""
        input:
            build.after("outlined", layout.passed(names.INTRODUCTION)),
            build.after("outlined", names.ASSIGNMENT, INTRODUCTION),
            order=build.order("write.review.section"),
        output:
            names.SECTION,
            names.SECTION_MD,
        shell:
            "{JOB} {input.order:q}"

    rule check_review_section:
        """Gate 5."""
        input:
            build.after("outlined", names.SECTION, names.ASSIGNMENT, INTRODUCTION),
            order=build.order("write.review.section_gate"),
        output:
            layout.gate(names.WRITTEN_GATE),
        shell:
            "{JOB} {input.order:q}"

    rule quick_check:
        """Gate 6a."""
        input:
            build.after("outlined", names.SECTION, names.ASSIGNMENT),
            build.after("outlined", layout.passed(names.WRITTEN_GATE)),
            order=build.order("write.review.quick_gate"),
        output:
            layout.gate(names.QUICK_GATE),
        shell:
            "{JOB} {input.order:q}"

    rule assemble_review:
        """The introduction and the sections as one document."""
        input:
            build.reads("write.review.assemble"),
            build.after("outlined", EVIDENCE, names.GROUNDWORK),
            order=build.order("write.review.assemble"),
        output:
            layout.REPORT,
        shell:
            "{JOB} {input.order:q}"

    rule synthesize:
        """Transitions, the cross-cutting themes, the conclusion and the answer."""
        input:
            build.reads("write.review.synthesis"),
            build.after("outlined", layout.REPORT, EVIDENCE, names.GROUNDWORK),
            order=build.order("write.review.synthesis"),
        output:
            layout.SYNTHESIZED,
            names.SYNTHESIS_MD,
            expand(names.SECTION_MD, section=[layout.ANSWER, names.THEMES, names.CONCLUSION]),
        shell:
            "{JOB} {input.order:q}"

    rule check_synthesis:
        """Gate 7."""
        input:
            build.after("outlined", layout.REPORT, layout.SYNTHESIZED, EVIDENCE),
            order=build.order("write.review.synthesis_gate"),
        output:
            layout.gate("synthesis"),
        shell:
            "{JOB} {input.order:q}"

    rule polish:
        """One voice, no repeats, and no gap that the fact check saw."""
        input:
            build.reads("write.review.polish"),
            build.after("cleared", EVIDENCE),
            order=build.order("write.review.polish"),
        output:
            layout.POLISHED,
        shell:
            "{JOB} {input.order:q}"
