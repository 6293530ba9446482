"""One document with the parts of each kind that the SPEC asks for."""

from litmake.publish.citer import Citer
from litmake.publish.kinds import article, findings, frame
from litmake.publish.material import Material
from litmake.records.edition import Edition
from litmake.text import markdown as md


def headings(edition: Edition) -> list[str]:
    """Those that a deliverable of these kinds must have."""
    kinds = edition.kinds
    titles = [md.escape(section.title) for section in edition.report.sections]
    return [
        *frame.HEADINGS,
        *findings.HEADINGS * ("REPORT" in kinds),
        *titles * ("REVIEW" in kinds),
    ]


def blocks(material: Material, citer: Citer) -> list[str]:
    kinds, report = material.edition.kinds, material.edition.report
    is_article = "REVIEW" in kinds
    tables_under = "Study Tables" if is_article and "REPORT" not in kinds else "Findings"
    page = frame.opening(material, citer, tables_under)
    if "REPORT" in kinds or report.summary.by_user:
        page += findings.summary(material, citer)
    if is_article:
        page += article.parts(material, citer)
    page += [f"## {tables_under}"]
    page += findings.findings(material, citer, [] if is_article else report.sections)
    return [*page, *frame.close(material, citer)]
