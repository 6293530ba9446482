"""Hands each task to the `answer` function of the module that has the task's name."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from litmake.engines.interface import Declined, Reply, Task


class ExtractiveEngine:
    def ask(self, tasks: Sequence[Task[Reply]]) -> list[Reply | Declined]:
        return [_answer(task) for task in tasks]


def _answer(task: Task[Reply]) -> Reply | Declined:
    module = f"{__package__}.{task.name}"
    if find_spec(module) is None:
        return Declined("rules cannot judge this")
    reply: Reply | Declined = import_module(module).answer(task)
    return reply
