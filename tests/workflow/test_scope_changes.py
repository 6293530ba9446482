"""Gate 1 runs again alone, hides no other change when it does, and holds back every change."""

GATE = {"scope.scope_gate", "gates.enforce.scope"}


def test_a_change_made_along_with_the_scope_is_not_missed(example):
    example.replace("SPEC.md", "online: false", "online: false\nsuccess_criteria: [an answer]")
    assert example.rebuild("sources.json") == GATE

    excluded = "constraints: {excluded: {authors: [Navarro]}}"
    example.replace("SPEC.md", "[an answer]", f"[a clear answer]\n{excluded}")
    assert example.rebuild("sources.json") == GATE | {"curate.sources"}
    (source,) = (s for s in example.json("sources.json") if s["id"].startswith("navarro"))
    assert "Navarro" in source["custom"]["reason"]


def test_an_edited_unit_waits_for_the_approval_and_then_runs_alone(example):
    example.replace("SPEC.md", "online: false", "online: false\nstakes: simple")
    example.replace("SPEC.md", "microbial biomass", "grain yield")
    lines = len(example.log())
    assert "WAITING: gate 1 scope" in example.attempt().stdout
    assert {entry["job"] for entry in example.log()[lines:]} == GATE

    assert example.litmake("approve", "scope").returncode == 0
    own = {"scope.unit.soil-life", "discover.search.soil-life"}
    assert example.rebuild("sources.json") == GATE | own | {"curate.sources"}
