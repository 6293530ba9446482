"""Stage 6c: the debate over one section."""

from litmake.write.compose import Writer


def challenge_section(writer: Writer) -> None:
    """Has the writer revise or concede, and leaves the record in `section.advocate`."""
