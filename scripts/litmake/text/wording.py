"""Small pieces of English."""

from collections.abc import Iterable


def count(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def studies(number: int) -> str:
    return count(number, "study", "studies")


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *head, last = list(items) or [""]
    return f"{', '.join(head)} {conjunction} {last}" if head else last


def capitalise(text: str) -> str:
    """A capital first letter, unless the first word has capitals of its own, like "pH"."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first.islower() and text[0].isascii() else text


def some(names: list[str], most: int = 5) -> str:
    more = [f"{len(names) - most} more"] if len(names) > most else []
    return listing([*names[:most], *more])


def query_words(*groups: Iterable[str]) -> str:
    """A search for one term from each group, as a reader is shown it."""
    return " AND ".join(f"({' OR '.join(group)})" for group in groups)
