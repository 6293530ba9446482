"""The real papers, exports and recorded replies that are kept beside the repository."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("LITMAKE_TEST_DATA", REPOSITORY.parent / "shared" / "data"))

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason=f"no test data at {DATA}")
