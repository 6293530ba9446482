"""The answers of services, kept in the store so that each is asked for once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from litmake.records.errors import ReplayMissError
from litmake.services.errors import CallError, RefusedError
from litmake.store.files import locked
from litmake.store.ledger import LOCKS
from litmake.store.shelves import OwnFailures, Store, key_of


class Memory:
    """An answer holds for one `as_of`, unless it is kept as timeless."""

    def __init__(self, store: Store, as_of: date, replay: bool, job: str = "") -> None:
        self._answers, self._failures = store.shelf("services"), store.shelf("services-given-up")
        self._locks, self._as_of, self._replay = store.folder / LOCKS, as_of.isoformat(), replay
        self._own = OwnFailures(self._failures, job, replay)

    def recall(self, name: str) -> dict[str, Any] | None:
        """The entry, with its `answer`. In a replay, a call that was given up fails as it did."""
        key = self._key(name)
        own = self._own.replayed(key)
        if not own and (entry := self._answers.get(key) or self._answers.get(key_of([name]))):
            self._own.answered(key)
            return dict(entry)
        if not self._replay:
            return None
        if failure := own or self._failures.get(key):
            kind = RefusedError if failure["refused"] else CallError
            raise kind(failure["service"], failure["reason"], failure["advice"])
        raise ReplayMissError(
            f"`replay`: store/ holds no answer as of {self._as_of} for the call {name}"
        )

    def keep(self, name: str, answer: Any, timeless: bool = False) -> None:
        key = key_of([name]) if timeless else self._key(name)
        self._answers.put(key, {"call": name, "answer": answer})
        self._own.answered(self._key(name))

    @contextmanager
    def noting_failure(self, names: Sequence[str]) -> Iterator[None]:
        """Only a replay reads the note. Any other build asks again."""
        try:
            yield
        except CallError as error:
            failure = {"service": error.service, "reason": error.reason, "advice": error.advice}
            for name in names:
                note = {"call": name, "refused": isinstance(error, RefusedError), **failure}
                self._failures.put(self._key(name), note)
                self._own.note(self._key(name), note)
            raise

    @contextmanager
    def alone(self, name: str, once: bool = True) -> Iterator[None]:
        """Keep other threads and jobs from asking the same.

        With `once`, whoever comes after a success only reads, so the lock can go.
        """
        lock = self._locks / f"{self._key(name)}.lock"
        with locked(lock):
            yield
            if once:
                lock.unlink(missing_ok=True)

    def _key(self, name: str) -> str:
        return key_of([name, self._as_of])
