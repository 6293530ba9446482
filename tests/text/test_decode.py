import pytest

from litmake.text.decode import decode

TEXT = "Müller’s café – one\nline two\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_files_joined_in_two_encodings():
    assert decode(TEXT.encode() + TEXT.encode("cp1252")) == TEXT * 2


def test_colour_codes_are_not_text():
    assert decode(b"\x1b[32mgreen\x1b[0m") == "green"
