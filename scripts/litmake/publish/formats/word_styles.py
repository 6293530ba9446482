"""Giving pandoc's DOCX our styles, page and page numbers, with no binary template to keep."""

import io
from zipfile import ZipFile, ZipInfo

from lxml import etree

from litmake.publish.formats.ingredients import template

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FOOTER = "word/footer1.xml"
_FOOTER_LISTINGS = {
    "[Content_Types].xml": (
        "Override",
        {
            "PartName": f"/{_FOOTER}",
            "ContentType": "application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml",  # noqa: E501
        },
    ),
    "word/_rels/document.xml.rels": (
        "Relationship",
        {
            "Id": "pages",
            "Type": "http://schemas.openxmlformats.org/officeDocument/2006/relationships/footer",
            "Target": "footer1.xml",
        },
    ),
}


def restyled(document: bytes) -> bytes:
    ours = {_name(element): element for element in etree.fromstring(template("word.xml"))}
    result = io.BytesIO()
    with ZipFile(io.BytesIO(document)) as source, ZipFile(result, "w") as target:
        for member in source.infolist():
            target.writestr(member, _part(member.filename, source.read(member), ours))
        target.writestr(ZipInfo(_FOOTER), _xml(ours[f"{_W}ftr"]))
    return result.getvalue()


def _part(name: str, content: bytes, ours: dict[str, etree._Element]) -> bytes:
    if name not in ("word/styles.xml", "word/document.xml", *_FOOTER_LISTINGS):
        return content
    root = etree.fromstring(content)
    if name in _FOOTER_LISTINGS:
        tag, attributes = _FOOTER_LISTINGS[name]
        etree.SubElement(root, f"{{{etree.QName(root).namespace}}}{tag}", attributes)
    for element in list(root.iter(f"{_W}style", f"{_W}sectPr")):
        parent = element.getparent()
        if parent is not None and _name(element) in ours:
            parent.replace(element, ours[_name(element)])
    return _xml(root)


def _name(element: etree._Element) -> str:
    return element.get(f"{_W}styleId") or element.tag


def _xml(root: etree._Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", with_tail=False)
