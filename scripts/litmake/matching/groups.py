"""Joining records into groups, without letting a chain of likenesses link two works."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from litmake.matching.citations import Citation
from litmake.matching.pairs import Grounds, conflict

MAX_CHECKED = 12
"""How many of a group's distinct citations, and of its rival matches, are checked for conflict."""


class Link(NamedTuple):
    grounds: Grounds
    first: int
    second: int
    reason: str


class Groups:
    """A union-find over record numbers that keeps the links it acted on and those it refused."""

    def __init__(self, citations: Sequence[Citation], split: Iterable[tuple[int, int]]) -> None:
        self.joined: list[Link] = []
        self.refused: list[Link] = []
        self._parent = list(range(len(citations)))
        self._citations = [[citation] for citation in citations]
        self._apart: dict[int, set[int]] = defaultdict(set)
        for first, second in split:
            self._apart[first].add(second)
            self._apart[second].add(first)

    def root(self, index: int) -> int:
        while self._parent[index] != index:
            self._parent[index] = self._parent[self._parent[index]]
            index = self._parent[index]
        return index

    def are_split(self, first: int, second: int) -> bool:
        """Whether the user keeps these records' groups apart."""
        other = self.root(second)
        return any(self.root(index) == other for index in self._apart.get(self.root(first), ()))

    def join(self, grounds: Grounds, links: Sequence[Link]) -> None:
        """Act on links that all rest on the same grounds."""
        torn = self._torn(grounds, links) if grounds > Grounds.CITATION else set()
        ambiguous = {link for link in links if {*self._roots(link)} & torn}
        for link in links:
            first, second = self._roots(link)
            if first == second:
                continue
            if self.are_split(first, second):
                objection = "a split keeps them apart"
            elif link in ambiguous:
                objection = "another work fits as well"
            else:
                objection = self._conflict(grounds, first, second)
            if objection:
                self.refused.append(link._replace(reason=f"{link.reason}, but {objection}"))
            else:
                self._merge(min(first, second), max(first, second))
                self.joined.append(link)

    def _roots(self, link: Link) -> tuple[int, int]:
        return self.root(link.first), self.root(link.second)

    def _merge(self, root: int, other: int) -> None:
        self._parent[other] = root
        distinct = dict.fromkeys(self._citations[root] + self._citations[other])
        self._citations[root] = list(distinct)[:MAX_CHECKED]
        if other in self._apart:
            self._apart[root] |= self._apart.pop(other)

    def _torn(self, grounds: Grounds, links: Sequence[Link]) -> set[int]:
        """Groups that match two different works equally well."""
        matches: dict[int, set[int]] = defaultdict(set)
        for first, second in map(self._roots, links):
            if first != second and not self.are_split(first, second):
                if not self._conflict(grounds, first, second):
                    matches[first].add(second)
                    matches[second].add(first)
        return {
            root
            for root, rivals in matches.items()
            if any(
                self._conflict(grounds, *pair)
                for pair in combinations(sorted(rivals)[:MAX_CHECKED], 2)
            )
        }

    def _conflict(self, grounds: Grounds, first: int, second: int) -> str:
        if grounds < Grounds.CITATION:
            return ""
        sides = [self._stated(first), self._stated(second)]
        if grounds == Grounds.ATTACHMENT and any(side[0].guessed for side in sides):
            return ""
        return next(filter(None, (conflict(a, b) for a, b in product(*sides))), "")

    def _stated(self, root: int) -> list[Citation]:
        """A group's citations. Guesses count only where it has nothing better."""
        return [c for c in self._citations[root] if not c.guessed] or self._citations[root]
