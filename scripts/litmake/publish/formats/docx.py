"""The deliverable for Word."""

import io
from base64 import b64encode
from zipfile import ZipFile

from lxml import etree

from litmake.publish.formats.cited import cited
from litmake.publish.formats.flow import CAPTION, flow
from litmake.publish.formats.ingredients import template
from litmake.publish.formats.manuscript import Manuscript, linked
from litmake.publish.formats.tree import node, rewrite, words
from litmake.publish.formats.typesetting import diagram, typeset
from litmake.publish.material import Material
from litmake.publish.pandoc import Node

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def docx(material: Material) -> bytes:
    manuscript = Manuscript(cited(material), linked)
    manuscript.add_diagram([node("Para", [_picture(material)]), _styled("Caption", words(CAPTION))])
    manuscript.add_numbered_sources()
    manuscript.blocks = rewrite(manuscript.blocks, _small_tables)
    return _restyled(manuscript.write("-t", "docx", "--metadata=lang:en-GB"))


def _picture(material: Material) -> Node:
    stages = flow(material)
    png = typeset(f"#set page(width: 17cm, height: auto, margin: 2pt)\n{diagram(stages)}", "png")
    boxes = (box for stage in stages for box in (stage.box, stage.leaving) if box)
    described = words(". ".join("; ".join(box.lines) for box in boxes))
    address = f"data:image/png;base64,{b64encode(png).decode()}"
    return node("Image", [["", [], [["width", "17cm"]]], described, [address, ""]])


def _styled(style: str, inlines: list[Node]) -> Node:
    return node("Div", [["", [], [["custom-style", style]]], [node("Para", inlines)]])


def _small_tables(block: Node) -> list[Node] | None:
    def small(cell: Node) -> list[Node] | None:
        return [_styled("Table Text", cell["c"])] if cell["t"] == "Plain" else None

    return [rewrite(block, small)] if block["t"] == "Table" else None


def _restyled(document: bytes) -> bytes:
    """pandoc's own styles and page, with ours in their place."""
    ours, result = etree.fromstring(template("word.xml")), io.BytesIO()
    with ZipFile(io.BytesIO(document)) as source, ZipFile(result, "w") as target:
        for member in source.infolist():
            content = source.read(member)
            if member.filename in ("word/styles.xml", "word/document.xml"):
                root = etree.fromstring(content)
                _replace(root, ours)
                content = etree.tostring(root, xml_declaration=True, encoding="UTF-8")
            target.writestr(member, content)
    return result.getvalue()


def _replace(root: etree._Element, ours: etree._Element) -> None:
    def name(element: etree._Element) -> tuple[str, str | None]:
        return element.tag, element.get(f"{_W}styleId")

    replacements = {name(element): element for element in ours}
    for element in list(root.iter(f"{_W}style", f"{_W}sectPr")):
        parent = element.getparent()
        if parent is not None and name(element) in replacements:
            parent.replace(element, replacements[name(element)])
