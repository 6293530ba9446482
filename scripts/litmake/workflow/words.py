"""A run's state in words."""

from litmake.records.spending import Usage
from litmake.records.state import State
from litmake.store import layout
from litmake.store.ledger import dollars
from litmake.text.wording import count


def counts_line(state: State) -> str:
    figures = state.statistics
    return (
        f"{count(figures.sources_found, 'record')}, {count(figures.sources_deduplicated, 'work')}, "
        f"{figures.sources_included} included, {figures.retractions_found} retracted, "
        f"{count(figures.findings, 'finding')}, {count(figures.claims, 'claim')}"
    )


def spending_lines(state: State) -> list[str]:
    stages = {"cost": state.spending.total, **state.spending.stages}
    return [f"{stage}: {_usage(usage)}" for stage, usage in stages.items()]


def _usage(usage: Usage) -> str:
    tokens = f", {usage.prompt_tokens:,} tokens in, {usage.output_tokens:,} out" * bool(usage.calls)
    return f"{dollars(usage.cost_usd)} for {count(usage.calls, 'model call')}{tokens}"


def next_step(state: State) -> str:
    if state.phase == "complete":
        return f"Next: read {layout.DELIVERABLE}."
    mend = "do as the message says, then " if state.blocked else ""
    commands = f"`snakemake --config slug={state.slug}` or `litmake run {state.slug}`"
    return f"Next: {mend}run {commands}, with the same other settings."
