"""Opening the engine that the settings name."""

from litmake.engines.extractive.engine import ExtractiveEngine
from litmake.engines.interface import Engine
from litmake.records.engine import EngineChoice, Runtime
from litmake.store.job import Job
from litmake.store.runlog import RunLog
from litmake.store.shelves import Store


def open_engine(
    choice: EngineChoice, runtime: Runtime, store: Store, log: RunLog, stage: str
) -> Engine:
    """`stage` is the phase that its calls are charged to."""
    if choice.name == "extractive":
        return ExtractiveEngine()
    from litmake.engines.claude.engine import ClaudeEngine

    return ClaudeEngine(choice, runtime, store, log, stage)


def engine_for(job: Job, stage: str) -> Engine:
    choice = job.engine or EngineChoice()
    return open_engine(choice, job.session.runtime, job.store, job.log, stage)
