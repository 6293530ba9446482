"""Requests to each service for a `standard` run with no library, counted at the stand-in.

uv run python -m benchmarks.online SPEC.md FOLDER_OF_JATS [--keep DIR]
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.runs import Run
from tests.support.services_papers import works_in
from tests.support.services_server import ServicesServer

_ACCESS = ("jats", "jats", "jats", "pdf", "html", "paywall", "closed")
"""The share of each kind is invented, so that every way to a full text is taken."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spec", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--keep", type=Path, help="build in this research folder")
    arguments = parser.parse_args()
    works = works_in(arguments.papers)
    for work in works:
        work.access = _ACCESS[work.number % len(_ACCESS)]
    with TemporaryDirectory() as scratch, ServicesServer(works) as server:
        run = Run((arguments.keep or Path(scratch)).resolve() / "online")
        run.folder.mkdir(parents=True)
        shutil.copy(arguments.spec, run.folder / "SPEC.md")
        print(run.build(online=True, email="benchmark@litmake.test", **server.settings))
        for service, requests in sorted(server.counts.items()):
            print(f"{service:12}{requests:5} requests")
        print(f"OpenAlex's keyless budget: {server.credits_used / server.credits:.0%} spent")


if __name__ == "__main__":
    main()
