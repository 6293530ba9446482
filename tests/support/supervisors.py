"""Stand-ins for the supervision loops' models."""

from litmake.engines.tasks.judge import Judgment
from litmake.engines.tasks.judge_sentence import Ruling

REPLIES = {
    "check_cohesion": lambda _: Judgment(reason="It holds together.", answer=True),
    "judge_sentence": lambda _: Ruling(reason="", verdict="unsure", quote=""),
}
