"""Lines grouped into boxes, and boxes in the order in which people read them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from litmake.readers.documents.pdf.layout import Box, Line, Page, same_size

_DEEPEST_CUT = 30


def usual_leading(pages: Iterable[Page]) -> float:
    """The distance between lines of running text, in ems. Manuscripts double it."""
    steps = Counter[float]()
    for page in pages:
        long = [line for line in page.lines if len(line.text) > 30]
        long.sort(key=lambda line: (line.left // 100, line.base))
        steps.update(round((b.base - a.base) / a.size, 1) for a, b in pairwise(long))
    return max((s for s in sorted(steps) if 0.9 < s < 3.2), key=steps.__getitem__, default=1.2)


def boxes_of(lines: Sequence[Line], leading: float) -> list[Box]:
    """`lines` are from the top down."""
    reach = max(1.25 * leading, 1.5)
    stacks: list[list[Line]] = []
    near: list[list[Line]] = []
    for line in lines:
        near = [s for s in near[-200:] if line.base - s[-1].base <= reach * s[-1].size]
        above = [s for s in near if s[-1].left < line.right and line.left < s[-1].right]
        if len(above) == 1 and _continues(above[0][-1], line):
            above[0].append(line)
        else:
            ended = {id(stack) for stack in above}
            stacks.append([line])
            near = [*(stack for stack in near if id(stack) not in ended), stacks[-1]]
    return [Box(stack) for stack in stacks]


def _continues(above: Line, line: Line) -> bool:
    return same_size(above.size, line.size) and line.base - above.base > 0.5 * line.size


def in_reading_order(boxes: Sequence[Box], depth: int = 0) -> list[Box]:
    """Column by column within each band that something wider closes above and below."""
    groups = _columns(boxes)
    if len(groups) == 1:
        groups = []
        for band in _apart(boxes, lambda box: (box.top, box.bottom)):
            if groups and len(_columns(groups[-1] + band)) > 1:
                groups[-1] += band
            else:
                groups.append(band)
    if len(groups) < 2 or depth > _DEEPEST_CUT:
        return _untangled(boxes)
    return [box for group in groups for box in in_reading_order(group, depth + 1)]


def _untangled(boxes: Sequence[Box]) -> list[Box]:
    """Where no straight cut parts the boxes: the leftmost with nothing unread above it."""
    waiting = sorted(boxes, key=lambda box: (box.top, box.left))
    if len(waiting) > 60:
        return waiting
    order = []
    while waiting:
        free = [
            box
            for index, box in enumerate(waiting)
            if not any(b.left < box.right and box.left < b.right for b in waiting[:index])
        ]
        order.append(min(free, key=lambda box: box.left))
        waiting.remove(order[-1])
    return order


def _columns(boxes: Sequence[Box]) -> list[list[Box]]:
    return _apart(boxes, lambda box: (box.left, box.right))


def _apart(boxes: Sequence[Box], span: Callable[[Box], tuple[float, float]]) -> list[list[Box]]:
    groups: list[list[Box]] = []
    reached = float("-inf")
    for box in sorted(boxes, key=span):
        start, end = span(box)
        if start > reached:
            groups.append([])
        groups[-1].append(box)
        reached = max(reached, end)
    return groups
