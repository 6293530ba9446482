"""What every engine offers. No stage asks which engine it has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from litmake.records.base import Model
from litmake.records.engine import Effort, Role

Reply = TypeVar("Reply", bound=Model)
Arguments = TypeVar("Arguments", bound=Model)


@dataclass(frozen=True)
class WebSearch:
    max_uses: int
    sites: Sequence[str]
    """If there are any, only pages under them are wanted."""


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    """A function that a model may call. It is run again in a replay, and must answer the same."""

    name: str
    description: str
    arguments: type[Arguments]
    run: Callable[[Arguments], Model]


class Task(Model, Generic[Reply]):
    """A typed request.

    `name` is also the name of the task's module in `tasks/`, of its prompt in `prompts/`, and of
    its module in `extractive/` if rules can do it.
    """

    name: ClassVar[str]
    role: ClassVar[Role]
    reply: ClassVar[type[Model]]

    shared: ClassVar[tuple[str, ...]] = ()
    """Fields that are the same throughout a batch. They are sent first, and cached."""
    max_tokens: ClassVar[int] = 8000
    """Room for a model's thinking and reply. A reply that is cut off is asked for with more."""
    effort: ClassVar[Effort] = "medium"

    def for_model(self) -> "Task[Reply]":
        """The request without what a model would be paid to read for nothing."""
        return self

    def web_search(self) -> WebSearch | None:
        """The search tool, for a task whose reply is that tool's results."""
        return None

    def tools(self) -> Sequence[Tool[Any]]:
        """What a model may call before it replies."""
        return []

    def split(self) -> Sequence["Task[Reply]"]:
        """Smaller requests that stand in for one too long for a model. Empty if there are none."""
        return []

    def merge(self, replies: Sequence[Reply]) -> Reply:
        """One reply from the replies to `split()`. Whoever overrides that overrides this."""
        raise NotImplementedError


@dataclass(frozen=True)
class Declined:
    """No reply. A judgment that is declined neither passes nor blocks."""

    reason: str
    failed: bool = False
    """The engine tried and gave up, as opposed to not doing such tasks at all."""


class Engine(Protocol):
    def ask(self, tasks: Sequence[Task[Reply]]) -> list[Reply | Declined]:
        """An answer for each task, in order. Replies are untrusted until code has checked them."""
        ...


def ask_one(engine: Engine, task: Task[Reply]) -> Reply | Declined:
    return engine.ask([task])[0]
