"""Opening the engine that the settings name."""

from litmake.engines.extractive.engine import ExtractiveEngine
from litmake.engines.interface import Engine
from litmake.records.engine import EngineChoice, Runtime
from litmake.records.errors import InputError
from litmake.store.runlog import RunLog
from litmake.store.shelves import Store


def open_engine(
    choice: EngineChoice, runtime: Runtime, store: Store, log: RunLog, stage: str
) -> Engine:
    """`stage` is the phase that its calls are charged to."""
    if choice.name == "extractive":
        return ExtractiveEngine()
    raise InputError(f"This version has no `{choice.name}` engine. Set `engine: extractive`.")
