"""Why a call gave no answer. Each message says when and how to go on."""

from litmake.records.errors import LitmakeError, ServiceError


class NoNetworkError(LitmakeError):
    """No service can be reached. It is no `ServiceError`, since no other service can stand in."""


class CallError(ServiceError):
    """One service gave no usable answer. Another may cover for it.

    `service` and `reason` ("is down", "is out of its daily budget") hold no time or address, so
    they can go into an artifact.
    """

    def __init__(self, service: str, reason: str, advice: str) -> None:
        super().__init__(f"{service} {reason}. {advice}")
        self.service, self.reason, self.advice = service, reason, advice


class RefusedError(CallError):
    """The request itself was turned down, by the service or by litmake. Waiting will not help."""
