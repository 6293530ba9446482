"""Time and memory for building each topic from nothing, and for a build with nothing to do.

uv run python benchmarks/build.py DATA [--keep DIR]
"""

import argparse
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

SNAKEFILE = Path(__file__).resolve().parents[1] / "Snakefile"


def build(slug: str, research_dir: Path, library: Path) -> tuple[float, float]:
    """Seconds, and the peak of resident megabytes summed over all of the build's processes."""
    settings = [f"slug={slug}", f"research_dir={research_dir}", f"library={library}"]
    command = [sys.executable, "-m", "snakemake", "-s", str(SNAKEFILE), "-c", "2", "--config"]
    start, peak = time.monotonic(), 0
    process = psutil.Popen([*command, *settings], cwd=research_dir, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{slug} did not build.")
    return time.monotonic() - start, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with specs/ and trials/library/")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the runs in")
    arguments = parser.parse_args()
    library = (arguments.data / "trials" / "library").resolve()
    print("| Topic | Seconds | Peak MB | Seconds with nothing to do |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as scratch:
        research_dir = (arguments.keep or Path(scratch)).resolve()
        for spec in sorted(arguments.data.glob("specs/*/SPEC.md")):
            slug = spec.parent.name
            (research_dir / slug).mkdir(parents=True)
            shutil.copyfile(spec, research_dir / slug / spec.name)
            seconds, megabytes = build(slug, research_dir, library)
            idle, _ = build(slug, research_dir, library)
            print(f"| {slug} | {seconds:.0f} | {megabytes:.0f} | {idle:.1f} |", flush=True)


if __name__ == "__main__":
    main()
