"""`litmake run`: Snakemake, with the workflow that this package carries."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from litmake.store.resources import WORKFLOW


def main(arguments: Namespace) -> int:
    passed: list[str] = _with_own_profiles(arguments.snakemake)
    slug = f"slug={arguments.slug}"
    # A second --config would replace the first, so the slug joins the user's.
    flag = next((at for at, word in enumerate(passed) if word in ("--config", "-C")), None)
    if flag is not None:
        passed.insert(flag + 1, slug)
    else:
        end = passed.index("--") if "--" in passed else len(passed)
        passed[end:end] = ["--config", slug]
    snakefile = f"--snakefile={WORKFLOW / 'Snakefile'}"
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", snakefile, *passed])


def _with_own_profiles(typed: list[str]) -> list[str]:
    """`--profile profiles/slurm` means the package's own, unless the user has one there."""
    words = [
        part
        for word in typed
        for part in (word.split("=", 1) if word.startswith("--profile=") else [word])
    ]
    for at, name in enumerate(words[1:], 1):
        is_carried = Path(name).parent == Path("profiles") and (WORKFLOW / name).is_dir()
        if words[at - 1] == "--profile" and is_carried and not Path(name).exists():
            words[at] = str(WORKFLOW / name)
    return words
