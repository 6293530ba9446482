"""What an archive holds, and what it leaves out."""

import json
import shutil
import subprocess

import pytest

from litmake.publish.archive.checksums import CHECKSUMS, CRATE, GUIDE, MANIFEST
from litmake.publish.archive.privacy import Privacy
from litmake.publish.archive.typed import paths_in, shareable_spec
from litmake.records.errors import InputError
from litmake.scope.spec_file import read_spec
from litmake.store import layout
from litmake.store.runlog import RunLog
from tests.support.archives import contents, holding, pack, replay, unpacked, verified
from tests.support.data import REPOSITORY
from tests.support.reviews import SPEC, Review

UNQUOTED = "behind the old barn"
ME = "ada@home.test"
FRONT = json.dumps(SPEC)[1:-1]


def test_it_describes_itself(packed, tmp_path):
    copy = unpacked(packed.folder / layout.ARCHIVE, tmp_path / "copy")
    assert {"litmake", "python", "pandoc", "snakemake"} <= copy.json(MANIFEST)["versions"].keys()
    entities = {entity["@id"]: entity for entity in copy.json(CRATE)["@graph"]}
    root = entities[entities[CRATE]["about"]["@id"]]
    assert {"name", "description", "datePublished", "license"} <= root.keys()
    parts = [part["@id"] for part in root["hasPart"]]
    assert {layout.SPEC, layout.DELIVERABLE, "store/"} <= set(parts)
    assert all((copy.folder / part).exists() and part in entities for part in parts)
    assert len(root["isBasedOn"]) == 3
    if not shutil.which("sha256sum"):
        pytest.skip("sha256sum is not installed")
    subprocess.run(["sha256sum", "--check", "--quiet", CHECKSUMS], cwd=copy.folder, check=True)


def test_stray_outdated_and_linked_files_stay_out(run, tmp_path):
    (secret := tmp_path / "secret").write_text("not for others")
    for name in (".env", "notes.txt", "store/locks/x", layout.LAST_GOOD.format(format="md")):
        run.write(name, secret.read_text())
    (run.folder / "synthesis/link").symlink_to(secret)
    assert holding(pack(run), "not for others") == []


def test_open_keeps_only_licensed_texts_and_says_what_can_be_verified(run, packed, capsys):
    assert holding(packed.folder / layout.ARCHIVE, UNQUOTED)
    archive = pack(run, archive_texts="open")
    assert holding(archive, UNQUOTED) == []
    files = contents(archive)
    assert len([name for name in files if name.startswith("store/texts/")]) == 1
    assert b"Of the 3 included sources, that is so for 2" in files[GUIDE]
    assert (b"Bielski" in files[GUIDE], b"Abara" in files[GUIDE]) == (True, False)
    status, said = verified(archive, capsys)
    assert status == 0, said
    assert "verifies in part" in said
    assert "2 quotes could not be looked for" in said


def test_without_any_text_a_false_number_is_still_caught(run, tmp_path, capsys):
    copy = unpacked(pack(run, archive_texts="none"), tmp_path / "copy")
    assert not (copy.folder / "store/texts").exists()
    for name in (layout.DELIVERABLE, layout.EDITION, layout.EVIDENCE):
        copy.replace(name, "p = 0.01", "p = 0.001")
    status, said = verified(copy.folder, capsys)
    assert status == 1
    assert any("p = 0.001" in line and "built" not in line for line in said.splitlines()), said


def test_messages_lose_their_paths_addresses_and_keys(run, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", "invented-key-0123456789")
    message = f"{run.folder}/a, /home/ada/b.pdf and {ME} failed with invented-key-0123456789"
    RunLog(run.folder / layout.RUNLOG).write("notice", message=message, call="GET /works/W1")
    last = json.loads(contents(pack(run))[layout.RUNLOG].splitlines()[-1])
    assert (last["message"], last["call"]) == ("a, b.pdf and  failed with ", "GET /works/W1")


@pytest.mark.parametrize("private", [ME, "sk-ant-invented0123456789abcdef"])
def test_what_cannot_be_taken_out_stops_the_archive(run, private):
    (run.folder / layout.ARCHIVE).unlink()
    run.write(
        layout.DECISIONS, f"decisions: [{{what: yield, decision: reassign, guidance: {private}}}]"
    )
    with pytest.raises(InputError, match=r"No archive was made: decisions\.yaml holds"):
        pack(run, email=ME)
    assert list(run.folder.glob("*archive*")) == []


def test_a_draft_and_a_style_replay_without_their_files(run, tmp_path, capsys):
    (own := tmp_path / "own").mkdir()
    style = (REPOSITORY / "config/numeric.csl").read_text()
    (own / "my.csl").write_text(style.replace('suffix="]"', 'suffix="*]"'))
    cited = "Yield was higher with mulch [@{10.5555/abara}]."
    (own / "draft.md").write_text(f"## Yield\n\n<!-- ask {ME} -->\n{cited}\n")
    settings = {"csl": str(own / "my.csl"), "start_from": str(own / "draft.md"), "formats": []}
    archive = pack(run, build=True, **settings)
    assert "part of the text of the draft in `start_from`" in capsys.readouterr().err
    assert holding(archive, tmp_path) == []
    copy = unpacked(archive, tmp_path / "copy")
    with pytest.raises(InputError, match="No archive was made: the draft in `start_from` holds"):
        pack(run, email=ME, **settings)

    shutil.rmtree(own)
    replay(copy)
    assert copy.text(layout.DELIVERABLE) == run.text(layout.DELIVERABLE)
    assert "*" in copy.text(layout.DELIVERABLE).partition("higher with mulch")[2][:10]


def test_an_exports_attachment_paths_are_shortened_and_it_replays_alike(tmp_path):
    review = Review(tmp_path, formats=[])
    review.add_agreeing()
    review.add("Dunmore", title="Scan 12", doi=None)
    ris = "TY  - JOUR\nTI  - Straw on loam\nAU  - Dunmore, A.\nPY  - 2020\nL1  - {}\nER  -\n"
    review.write("library/export.ris", ris.format("/Users/ada/Zotero/storage/X1/dunmore.md"))
    review.write(layout.SPEC, json.dumps(review.spec))
    archive = pack(review, build=True)
    assert "/Users/ada" in review.text(layout.LIBRARY)
    assert holding(archive, "ada/", "Zotero") == []

    copy = unpacked(archive, tmp_path / "copy")
    replay(copy)
    for name in (layout.SOURCES, layout.DELIVERABLE):
        assert copy.text(name) == review.text(name)
    ids = [[r["id"] for r in run.json(layout.LIBRARY)["records"]] for run in (review, copy)]
    assert ids[0] == ids[1]


@pytest.mark.parametrize(
    ("typed", "library"),
    [
        (f"email: {ME}, library: /home/ada/My Papers", "My Papers"),
        (f'email: "{ME}", library: ["/data", "~/more/", library]', ["data", "more", "library"]),
        (r"library: 'C:\Users\ada\papers'", "papers"),
        (r'email: "ada\u0040home.test", library: "\/home\/ada\/papers"', "papers"),
        ("library: x, sources: {/home/ada/x/a.pdf: {tier: 1}}, csl: /home/ada/a.csl", "x"),
        ("library: x, services: {searxng: 'https://ada:word@search.test/'}", "x"),
    ],
)
def test_a_spec_loses_what_is_private_however_it_was_typed(tmp_path, typed, library):
    path = tmp_path / layout.SPEC
    path.write_text(f"---\n# was /home/ada/old\n{{{FRONT}, {typed}}}\n---\nAsk {ME}, in mg/kg/day.")
    before = read_spec(path)
    path.write_bytes(shareable_spec(path, Privacy([], paths_in(before), [], []), False))
    after = read_spec(path)
    assert "ada" not in path.read_text()
    assert after.settings["library"] == library
    assert after.spec.research_units == before.spec.research_units
    assert after.notes == "Ask , in mg/kg/day."


def test_notes_that_a_model_was_given_stay_as_they_are(tmp_path):
    path = tmp_path / layout.SPEC
    path.write_text(f"---\n{{{FRONT}, email: {ME}}}\n---\nSee /home/shared/style.")
    path.write_bytes(shareable_spec(path, Privacy([], [], [ME], []), True))
    assert ME not in path.read_text()
    assert read_spec(path).notes == "See /home/shared/style."
