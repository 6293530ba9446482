"""`fetch` on a connected machine, and the rest on one that has no network and no library."""

import json
import shutil

from litmake.publish.verify import verify
from litmake.store import layout
from tests.support.online import EMAIL, three_trials
from tests.support.reviews import SPEC, Review
from tests.support.runs import Run
from tests.support.services_server import ServicesServer


def test_after_fetch_a_copy_builds_with_no_request(tmp_path):
    connected = Review(tmp_path / "connected")
    connected.add("Okonkwo")
    connected.write(layout.SPEC, json.dumps(SPEC | {"online": True, "email": EMAIL, "formats": []}))
    with ServicesServer(three_trials()) as server:
        said = connected.build("fetch", **server.settings)
        assert "says what is left to build" in said
        assert not (connected.folder / layout.CLAIMS).exists()
        sent = len(server.requests)

        apart = Run(tmp_path / "apart" / "mulch")
        left_behind = shutil.ignore_patterns("library", ".snakemake")
        shutil.copytree(connected.folder, apart.folder, ignore=left_behind)
        apart.build(replay=True, **server.settings)
        assert len(server.requests) == sent > 0
    assert verify(apart.folder)[0] == []
    for author in ("Abara", "Okonkwo"):
        assert author in apart.text(layout.DELIVERABLE)
