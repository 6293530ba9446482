"""The brief of a job that writes the deliverable in another format."""

from litmake.records.briefs import ConvertBrief


class FormatBrief(ConvertBrief):
    templates: str = ""
    """Digest of the files that give the format its look, so that changing one builds it again."""
