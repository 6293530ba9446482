"""Manuscripts as people write them."""

import json
import zipfile
from xml.sax.saxutils import escape

import pypandoc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from litmake.factcheck.drafts import latex, markdown
from litmake.factcheck.drafts.formats import read_draft
from litmake.factcheck.manuscript import keys_of
from litmake.records.errors import InputError, UnreadableError

MARKDOWN = r"""---
title: "Mulch [@in_title]"
---
# Findings

Mulch is old. Moisture was *much*
higher <!-- or [@commented]

--> with mulch [see @a, p. 3; -@b]. @c [p. 2] found
a fall of $12\%$ ($p \le 0.05$) per m^2^. Write to me@farm.test about @fig:one or `@code`.
Yield rose.[@d] Weeds fell. [@{10.1000/x(1)2}] Slugs
thrived.[^only] Frost came.^[It was *rare* [@e].] Roots grew \cite{f}. pH fell [@k].

```python
@decorator  # [@fenced]
```

| Study | Result |
|---|---|
| Okafor 2021 [@g] | lower runoff |
| 2 | Nitrate fell [@h]. |

[^only]: See [@i, p. 4].
[^more]: Lime helped [@j].

    So did [dung](https://farm.test/@dung) [@10.1000/abc].
"""
LATEX = r"""\documentclass{article}
\newcommand{\mine}[1]{\cite{#1}} % \cite{preamble}
\begin{document}
\section{Findings}\label{s}
Mulch is old. Moisture was \emph{much}
% a whole line \cite{commented}
higher with mulch~\citep[see][p.~3]{a, b}. \citet{c} found
a fall of 12\% ($p \le 0.05$) at \SI{5}{\milli\gram} (Table~\ref{t}).
Yield rose.\cite{d} Slugs thrived.\footnote{See \cite[4]{i}.} Frost came.\footnote{It was
\textbf{rare} \autocite{e}.} \cite{f} showed that roots grew.
\begin{equation} x = 1 \cite{maths} \end{equation}
\begin{verbatim}
\cite{verbatim} 50%
\end{verbatim}
\nocite{*}\iffalse Old \cite{old}. \fi
\begin{tabular}{l|p{3cm}}
\hline Okafor 2021 \cite{g} & lower runoff \\
2 & Nitrate fell \parencites[1]{h}[2]{k}. \\
\end{tabular}
\begin{itemize}\item One \item Lime helped \cite{j}\end{itemize}
\end{document}
After \cite{end}.
"""


def read(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return summary(tmp_path / name)


def summary(path):
    return [(s.line, s.text, " ".join(keys_of(s))) for s in read_draft(path, [])]


@pytest.mark.parametrize("save", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-16")])
def test_markdown(tmp_path, save):
    assert read(tmp_path, "draft.md", save(MARKDOWN)) == [
        (6, "Moisture was much higher with mulch.", "a b"),
        (9, "@c found a fall of 12% (p ≤ 0.05) per m².", "c"),
        (11, "Yield rose.", "d"),
        (11, "Weeds fell.", "10.1000/x(1)2"),
        (11, "Slugs thrived.", "i"),
        (12, "Roots grew.", "f"),
        (12, "pH fell.", "k"),
        (12, "It was rare.", "e"),
        (20, "Okafor 2021 | lower runoff", "g"),
        (21, "Nitrate fell.", "h"),
        (24, "Lime helped.", "j"),
        (26, "So did dung.", "10.1000/abc"),
    ]


def test_latex(tmp_path):
    assert read(tmp_path, "draft.tex", LATEX) == [
        (5, "Moisture was much higher with mulch.", "a b"),
        (7, "@c found a fall of 12% (p ≤ 0.05) at 5 mg.", "c"),
        (9, "Yield rose.", "d"),
        (9, "Slugs thrived.", "i"),
        (9, "It was rare.", "e"),
        (10, "@f showed that roots grew.", "f"),
        (17, "Okafor 2021 | lower runoff", "g"),
        (18, "Nitrate fell.", "h k"),
        (20, "Lime helped", "j"),
    ]


def test_latex_takes_in_its_other_files_once_and_names_those_that_are_missing(tmp_path):
    (tmp_path / "part.tex").write_text("\nYield rose \\cite{b}.\\input{main}")
    (tmp_path / "main.tex").write_text("\\input{part}\n\\include{lost}\nWeeds fell \\cite{a}.")
    notes = []
    found = read_draft(tmp_path / "main.tex", notes)
    assert [(s.file[-8:], s.line) for s in found] == [("part.tex", 2), ("main.tex", 3)]
    assert "lost.tex does not exist" in notes[0]


def test_docx_counts_paragraphs_and_reads_notes_and_tables(tmp_path):
    text = (
        "# Head\n\nOld. Yield *rose* [@a; @b].\n\nSlugs thrived.^[See [@c].] So.^[Lime won [@d].]"
    )
    table = "\n\n| Study | Result |\n|--|--|\n| Okafor [@e] | lower runoff |"
    pypandoc.convert_text(text + table, "docx", "markdown", outputfile=tmp_path / "d.docx")
    assert summary(tmp_path / "d.docx") == [
        (2, "Yield rose.", "a b"),
        (3, "Slugs thrived.", "c"),
        (3, "Lime won.", "d"),
        (5, "Okafor | lower runoff", "e"),
    ]


def field(code):
    begin, middle, end = (f'<fldChar w:fldCharType="{s}"/>' for s in ("begin", "separate", "end"))
    runs = (begin, f"<instrText>{escape(code)}</instrText>", middle, "<t>(Okafor, 2021)</t>", end)
    return "".join(f"<r>{run}</r>" for run in runs)


def test_docx_with_a_reference_managers_fields_and_tracked_changes(tmp_path):
    items = [{"itemData": {"DOI": "10.1000/A"}}, {"itemData": {"title": "On mulch"}}]
    zotero = field(f"ADDIN ZOTERO_ITEM CSL_CITATION {json.dumps({'citationItems': items})}")
    endnote = field(
        "ADDIN EN.CITE <EndNote><Cite><electronic-resource-num>10.1000/b"
        "</electronic-resource-num></Cite></EndNote>"
    )
    edited = "<r><t>Yield </t></r><del><r><t>fell</t></r></del><ins><r><t>rose </t></r></ins>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<p>{edited}{zotero}<r><t>.</t></r></p><p/><p><r><t>Weeds fell.</t></r>{endnote}</p>"
    with zipfile.ZipFile(tmp_path / "d.docx", "w") as archive:
        xml = f'<document xmlns="{space}" xmlns:w="{space}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", xml)
    assert summary(tmp_path / "d.docx") == [
        (1, "Yield rose.", "10.1000/a On mulch"),
        (2, "Weeds fell.", "10.1000/b"),
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Mulch cut weeds [@a], but lime raised pH [@b].", ["Mulch cut weeds", "lime raised pH."]),
        ("Mulch cut weeds [@a] and runoff [@b].", ["Mulch cut weeds", "Mulch cut runoff."]),
        ("Mulch cut weeds [@a] and raised pH [@b].", ["Mulch cut weeds", "Mulch raised pH."]),
        ("@a saw fewer weeds, whereas @b saw more slugs.", ["saw fewer weeds", "saw more slugs."]),
        ("Ito et al. [@a] saw less rot, but Oz et al. [@b] saw more.",
         ["Ito et al. saw less rot", "Oz et al. saw more."]),
        ("@a and @b saw fewer weeds.", ["saw fewer weeds."]),
        ("Weeds fell (see [@a], [@b]).", ["Weeds fell."]),
    ],
)  # fmt: skip
def test_each_citation_answers_for_its_own_words(sentence, expected):
    [statement] = markdown.read(sentence)
    assert [share.text for share in statement.shares] == expected
    assert keys_of(statement) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("d.md", "No citation, but me@farm.test.", "has no citations"),
        ("d.md", "", "has no citations"),
        ("d.pdf", "%PDF-1.7", "format is unknown"),
        ("d.md", "%PDF-1.7 [@a]", "not plain text"),
        ("d.md", "> " * 60 + "Deep [@a].", "nest 40 deep"),
        ("d.docx", "Plain [@a].", "damaged"),
        ("d.tex", "\n\\footnote{50% more \\cite{a}}", "line 2 is never closed"),
    ],
)
def test_a_draft_that_cannot_be_checked_is_named_with_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)


@settings(max_examples=60)
@given(st.data())
@pytest.mark.parametrize(
    ("reader", "sample", "last"),
    [(markdown, MARKDOWN, "Last [@z]."), (latex, LATEX, r"Last \cite{z}.")],
    ids=["markdown", "latex"],
)
def test_whatever_stands_above_a_sentence_its_line_is_true(reader, sample, last, data):
    pieces = st.sampled_from([*sample.split(), "\n", "\n\n"])
    text = " ".join(data.draw(st.lists(pieces, max_size=30))) + f"\n\n{last}"
    try:
        found = reader.read(text)
    except UnreadableError:
        return
    assert all(s.line == text.count("\n") + 1 for s in found if s.text == "Last.")
