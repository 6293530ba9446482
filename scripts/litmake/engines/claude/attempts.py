"""Asking until a reply is whole and valid, or is not going to be."""

import json

from litmake.engines.claude.call import Call, TooLong
from litmake.engines.claude.faults import FilteredError, TooLongError
from litmake.engines.claude.replies import BadReplyError, parse_reply
from litmake.engines.claude.sender import Sender
from litmake.engines.claude.tools import Turn, uses_in
from litmake.engines.interface import Declined
from litmake.records.base import Model

MAX_REPLIES = 3


def obtain(call: Call, sender: Sender) -> tuple[Model, str] | Declined | TooLong:
    """The reply and its JSON, or why there is none."""
    room, complaint, problem = call.room, "", ""
    for _ in range(MAX_REPLIES):
        try:
            response = sender.send(call, room, complaint)
        except TooLongError:
            return TooLong(f"the server found the text too long for {call.model}")
        except FilteredError:
            return Declined("the server's content filter blocked the reply", failed=True)
        match response.stop_reason:
            case "refusal":
                category = f" ({response.refusal})" if response.refusal else ""
                return Declined(f"{call.model} refused to answer{category}", failed=True)
            case "model_context_window_exceeded":
                return TooLong(f"the text left {call.model} no room to reply")
            case "max_tokens":
                problem = f"it was cut off at {room:,} tokens"
                if room >= call.most_room:
                    break
                room = min(2 * room, call.most_room)
            case "end_turn" | "stop_sequence" | "":
                try:
                    return parse_reply(response.text, call.task.reply)
                except BadReplyError as error:
                    problem = complaint = str(error)
            case "tool_use" if call.may_use_tools and uses_in(response.blocks):
                # The API refuses an empty text block, even one of its own.
                turn = Turn(blocks=[b for b in response.blocks if b.get("text", ".").strip()])
                return turn, json.dumps(turn.model_dump())
            case other:
                problem = f"it ended with {other}"
    return Declined(f"{call.model} gave no usable reply: {problem}", failed=True)
