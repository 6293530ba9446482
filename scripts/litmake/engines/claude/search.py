"""A web search by the server's own tool. The reply is built from the tool's results alone."""

import re
from itertools import zip_longest
from typing import Any

from litmake.engines.claude.call import Call
from litmake.engines.claude.faults import FilteredError, TooLongError
from litmake.engines.claude.sender import Sender
from litmake.engines.interface import Declined
from litmake.engines.tasks.search_web import Page, Pages
from litmake.records.base import Model

MAX_CONTINUATIONS = 2


def search(call: Call, sender: Sender) -> tuple[Model, str] | Declined:
    """The pages and their JSON, or why there are none."""
    for _ in range(1 + MAX_CONTINUATIONS):
        try:
            response = sender.send(call, call.room, "")
        except (TooLongError, FilteredError):
            return Declined("the server turned the request down", failed=True)
        if response.stop_reason == "refusal":
            return Declined(f"{call.model} refused to search", failed=True)
        call = call.continued(response.blocks)
        rankings = _rankings(call.so_far)
        if isinstance(rankings, Declined):
            return rankings
        if response.stop_reason == "pause_turn":
            continue
        if not rankings:
            return Declined(f"{call.model} made no search", failed=True)
        in_turn = {page.url: page for rank in zip_longest(*rankings) for page in rank if page}
        pages = Pages(pages=list(in_turn.values()))
        return pages, pages.model_dump_json()
    return Declined(f"it was still paused after {MAX_CONTINUATIONS} continuations", failed=True)


def _rankings(blocks: list[dict[str, Any]]) -> list[list[Page]] | Declined:
    """The pages of each search. The tool reports its errors inside a successful reply."""
    rankings = []
    try:
        for found in (b["content"] for b in blocks if b["type"] == "web_search_tool_result"):
            if not isinstance(found, list):
                code = re.sub(r"[^a-z_]", "", found["error_code"])[:60]
                return Declined(f"the tool answered {code}", failed=True)
            rankings.append([Page(url=hit["url"], title=hit["title"] or "") for hit in found])
    except (KeyError, TypeError, ValueError):
        return Declined("the tool's results were not in its format", failed=True)
    return rankings
