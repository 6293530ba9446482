"""One request, and its reply."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from litmake.store.resources import config_data

WEB = "web"
"""The service of a call whose `path` is a whole URL."""


def profile(service: str) -> dict[str, Any]:
    return dict(config_data("services.yaml")["services"][service])


def limit(name: str) -> Any:
    return config_data("services.yaml")["limits"][name]


@dataclass(frozen=True)
class Call:
    """Only `service`, `path` and `params` name it in the store and the log."""

    service: str
    path: str
    params: Mapping[str, str] = field(default_factory=dict)
    private_params: Mapping[str, str] = field(default_factory=dict, repr=False)
    key: str = field(default="", repr=False)
    expects: tuple[int, ...] = (200,)
    """The statuses whose replies are read. Any other is a failure."""
    gap: str = "gap"
    """Which of the service's gaps follows it."""

    def __str__(self) -> str:
        query = "&".join(f"{name}={value}" for name, value in sorted(self.params.items()))
        return f"{self.service} {self.path}{'?' if query else ''}{query}"


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)
