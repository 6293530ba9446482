import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from litmake.records.errors import ArtifactError, EngineError
from litmake.records.spending import Spending, Usage
from litmake.store.ledger import Ledger, read_spending


class WaitedError(Exception):
    pass


def refuse_to_wait(_):
    raise WaitedError


def test_spending_adds_up_by_stage_over_the_life_of_the_folder(tmp_path):
    assert read_spending(tmp_path) == Spending()
    for stage in ("extract", "write", "extract"):
        Ledger(tmp_path, 1).charge(stage, Usage(calls=1, output_tokens=7, cost_usd=0.1))
    spending = read_spending(tmp_path)
    assert spending.total == Usage(calls=3, output_tokens=21, cost_usd=0.3)
    assert spending.stages["extract"].cost_usd == 0.2


def test_parallel_callers_fill_the_cap_and_never_pass_it(tmp_path):
    def spend(_):
        ledger = Ledger(tmp_path, 10)
        try:
            while True:
                with ledger.reserve(3, 60):
                    time.sleep(0.002)
                    ledger.charge("extract", Usage(calls=1, cost_usd=1))
        except EngineError as stop:
            return str(stop)

    with ThreadPoolExecutor(6) as pool:
        stops = list(pool.map(spend, range(6)))
    assert read_spending(tmp_path).total.cost_usd == 8
    assert all("$8.00 of max_cost_usd $10.00" in stop for stop in stops)


def test_a_live_reservation_is_waited_for(tmp_path):
    ledger = Ledger(tmp_path, 1)
    with ledger.reserve(0.6, 60), pytest.raises(WaitedError):
        ledger.reserve(0.6, 60, refuse_to_wait).__enter__()
    assert not list(tmp_path.glob("locks/*.reserved"))


def test_another_hosts_reservation_holds_until_its_time_is_up(tmp_path):
    left = tmp_path / "locks" / "left.reserved"
    left.parent.mkdir()
    left.write_text(json.dumps({"usd": 1, "host": "other", "until": time.time() + 600}))
    with pytest.raises(WaitedError):
        Ledger(tmp_path, 1).reserve(1, 60, refuse_to_wait).__enter__()
    left.write_text(json.dumps({"usd": 1, "host": "other", "until": time.time() - 1}))
    with Ledger(tmp_path, 1).reserve(1, 60, refuse_to_wait):
        assert not left.exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"format_ver', "damaged"), ("[]", "damaged"), ('{"format_version": 99}', "later litmake")],
)
def test_a_ledger_that_cannot_be_read_is_never_taken_for_empty(tmp_path, text, words):
    (tmp_path / "ledger.json").write_text(text)
    with pytest.raises(ArtifactError, match=words):
        Ledger(tmp_path, 1).reserve(1, 60).__enter__()
