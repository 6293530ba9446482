"""Parsing XML that nobody has vouched for."""

import re
from html.entities import html5

from lxml import etree

from litmake.records.errors import UnreadableError

Element = etree._Element

_NAMED_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][A-Za-z0-9]*);")


def parse_xml(data: bytes) -> Element:
    """No DTD is loaded and no declared entity expanded. Nesting is limited to 256 levels."""
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        huge_tree=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(_NAMED_ENTITY.sub(_numbered, data.lstrip(b" \t\r\n")), parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(f"its XML is malformed ({error.msg}); download it again") from None
    for entity in root.iter(etree.Entity):
        raise UnreadableError(
            f"it uses the XML entity {entity.text}, and litmake expands none that a file defines; "
            "save it with the entities written out"
        )
    return root


def _numbered(match: re.Match[bytes]) -> bytes:
    """Publishers use the standard character names, which only their DTD defines."""
    characters = html5.get(match.group(1).decode() + ";")
    return "".join(f"&#{ord(c)};" for c in characters).encode() if characters else match.group()
