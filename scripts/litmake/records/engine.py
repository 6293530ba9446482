"""How an engine is set up."""

from typing import Literal

from litmake.records.base import Model

Role = Literal["lead", "writer", "checker"]
EngineName = Literal["extractive", "claude"]


class EngineChoice(Model):
    """The settings that shape an engine's replies. A change makes its steps stale."""

    name: EngineName = "extractive"
    models: dict[Role, str] = {}
    base_url: str | None = None
    context_tokens: int | None = None


class Runtime(Model):
    """The settings that cannot change a result. A change makes nothing stale."""

    replay: bool = False
    max_cost_usd: float = 10
    email: str | None = None
    services: dict[str, str] = {}
