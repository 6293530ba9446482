"""Turning what a user typed into a model, or into one plain message."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from litmake.records.errors import InputError
from litmake.records.spec import Typed
from litmake.text.normalise import shorten

Checked = TypeVar("Checked", bound=BaseModel)


def refuse_unknown(keys: Iterable[str], known: Iterable[str], where: str) -> None:
    known = list(known)
    for key in keys:
        if key not in known:
            raise InputError(f"{where}: {_unknown(key, known)}")


def validate(kind: type[Checked], values: Any, where: str) -> Checked:
    try:
        return kind.model_validate(values)
    except ValidationError as failure:
        errors = sorted(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise InputError(f"{where}: {_explain(kind, errors[0])}") from None


def _unknown(key: str, known: list[str]) -> str:
    nearest = get_close_matches(str(key).lower(), known, n=1, cutoff=0)[0]
    return f"`{shorten(str(key), 60)}` is not a known key. Did you mean `{nearest}`?"


def _explain(kind: type[BaseModel], error: ErrorDetails) -> str:
    steps = [step for step in error["loc"] if not any(c in str(step) for c in "[(")]
    key = "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
    context: Mapping[str, Any] = error.get("ctx", {})
    typed = shorten(repr(error["input"]), 80)
    match error["type"]:
        case "extra_forbidden":
            model = _model_at(kind, steps[:-1])
            known = model.known_keys() if issubclass(model, Typed) else list(model.model_fields)
            return _unknown(str(steps[-1]), known)
        case "missing":
            return f"`{key}` is missing. Add it."
        case "too_long":
            return (
                f"`{key}` has {context['actual_length']} entries, and at most "
                f"{context['max_length']} are allowed. Merge some, or split the review in two."
            )
        case "too_short" | "string_too_short":
            return f"`{key}` is empty. Fill it in."
        case "model_type" | "dict_type":
            return (
                f"{f'`{key}`' if key else 'it'} must hold indented `key: value` lines, not {typed}."
            )
        case "string_type":
            return f"`{key}` must be text, not {typed}. Put it in quotation marks."
        case "value_error":
            return f"`{key}`: {context['error']}."
    if key == "format_version" and error["type"] == "less_than_equal":
        return "it was written for a later litmake. Upgrade to open it."
    if key.startswith("sources") and key.endswith(".include"):
        return f"`{key.removesuffix('.include')}` must be `included` or `excluded`, not {typed}."
    if key.startswith("as_of"):
        return f"`as_of` must be a date such as 2024-12-31, or `today`, not {typed}."
    return f"`{key}`: {error['msg']}, not {typed}."


def _model_at(kind: type[BaseModel], steps: list[int | str]) -> type[BaseModel]:
    for step in steps:
        if isinstance(step, str) and step in kind.model_fields:
            kind = next(_models_in(kind.model_fields[step].annotation), kind)
    return kind


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
