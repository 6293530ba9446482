"""`litmake run`: Snakemake, with the workflow that this package carries."""

import os
import sys
from argparse import Namespace

from litmake.store.resources import WORKFLOW


def main(arguments: Namespace) -> int:
    passed: list[str] = [*arguments.snakemake]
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
