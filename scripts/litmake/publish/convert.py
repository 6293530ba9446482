"""Step: the deliverable in another format."""

from litmake.publish.pandoc import pandoc
from litmake.records.briefs import ConvertBrief
from litmake.records.edition import Edition
from litmake.store import layout
from litmake.store.job import Job

_WRITERS = {"html": "html5", "docx": "docx", "tex": "latex"}
_STYLE = """<style>
body { max-width: 62rem; line-height: 1.5 }
table { font-size: .88em } th { text-align: left }
td { vertical-align: top; border-top: 1px solid #ddd }
</style>"""


def run(brief: ConvertBrief, job: Job) -> None:
    text = job.text(layout.DELIVERABLE)
    arguments = ["-f", "commonmark+pipe_tables-raw_html", "-t", _WRITERS[brief.format], "-s"]
    if brief.format == "html":
        title = job.load(layout.EDITION, Edition).report.title
        arguments += [f"--metadata=pagetitle:{title}", f"--variable=header-includes:{_STYLE}"]
    job.write(layout.CONVERTED.format(format=brief.format), pandoc(text, *arguments, "-o", "-"))
