"""The life of a long review, through real Snakemake."""

from litmake.publish.verify import verify
from litmake.store import layout
from tests.support.articles import Article

OTHERS = ("yield", "weed-cover", "introduction")


def concerning(jobs, *sections):
    return {job for job in jobs for section in sections if job.endswith(section)}


def test_a_changed_thesis_or_text_redoes_only_its_section(tmp_path):
    article = Article(tmp_path, stakes="simple")
    article.build()
    assert article.rebuild() == set()
    before = article.files("work", "store", "logs", "gates", "STATE")

    outline = article.text(layout.OUTLINE_MD)
    article.write("edits/outline.md", outline.replace("- Id: yield", "- Id: yield\n- Shear: 3"))
    refused = article.attempt().stdout
    assert "edits/outline.md, line" in refused.splitlines()[-1]
    assert not (article.folder / layout.DELIVERABLE).exists()

    thesis = "Mulch keeps water loss down in dry years."
    old = "The use of mulch leads to lower water loss than control."
    article.write("edits/outline.md", outline.replace(old, thesis))
    jobs = article.rebuild()
    assert {"write.review.section.water-loss", "write.review.synthesis"} <= jobs
    assert not concerning(jobs, *OTHERS)
    assert not [job for job in jobs if job.startswith(("discover", "curate", "extract"))]
    assert all(article.files()[f"sections/{s}.md"] == before[f"sections/{s}.md"] for s in OTHERS)
    assert thesis in article.text(layout.DELIVERABLE)

    article.write("edits/weed-cover.md", article.text("sections/weed-cover.md") + "\nSo it stands.")
    article.replace("edits/outline.md", "- Id: water-loss", "- Id: water")
    jobs = article.rebuild()
    assert {"write.review.section.water", "write.review.section.weed-cover"} <= jobs
    assert not concerning(jobs, "yield")
    assert "So it stands." in article.text(layout.DELIVERABLE)
    assert not (article.folder / "sections/water-loss.md").exists()
    assert verify(article.folder)[0] == []
    assert article.json(layout.STATE)["phase"] == "complete"
