"""Gate 1 runs again alone, and hides no other change when it does."""


def test_a_change_made_along_with_the_scope_is_not_missed(example):
    example.replace("SPEC.md", "online: false", "online: false\nsuccess_criteria: [an answer]")
    assert example.rebuild("sources.json", "work/passed/scope") == {
        "scope.scope_gate",
        "gates.enforce.scope",
    }

    excluded = "constraints: {excluded: {authors: [Haddad]}}"
    example.replace("SPEC.md", "[an answer]", f"[a clear answer]\n{excluded}")
    assert "curate.sources" in example.rebuild("sources.json")
