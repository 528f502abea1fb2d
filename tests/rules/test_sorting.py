"""Documents are sorted into rules and tests, and every rule gets an id."""

import pytest

from astedit_git.rules.sorting import RuleSource, sort_sources


def sort(*texts, ops_language=None):
    sources = [RuleSource.of_text(text) for text in texts]
    return sort_sources(sources, [], ops_language=ops_language, custom_languages={"mojo"})


IDS = {
    "alone": ("rule: {}", ["rule"]),
    "several documents": ("rule: {}\n---\nrule: {}", ["rule-0", "rule-1"]),
    "a list": ("[{rule: {}}, {id: own, rule: {}}, {rule: {}}]", ["rule-0", "own", "rule-2"]),
    "after a test": ("[{valid: []}, {rule: {}}]", ["rule-1"]),
}


@pytest.mark.parametrize("name", IDS)
def test_a_rule_without_an_id_is_named_by_its_source_and_position(name):
    text, ids = IDS[name]

    assert [rule.body["id"] for rule in sort(text).rules] == ids


def test_ops_are_numbered_through_all_sources():
    _, second = sort("ops: [{pat: a}, {id: own, pat: b}]", "ops: [{pat: c}]").rules

    assert second.body["ops"][0]["id"] == "op-3"


def test_only_a_short_form_without_a_language_gets_that_of_the_run():
    found = sort("ops: []", "{ops: [], language: go}", "rule: {}", ops_language="python")

    assert [rule.body.get("language") for rule in found.rules] == ["python", "go", None]


@pytest.mark.parametrize("key", ["valid", "invalid", "cases"])
def test_a_document_with_cases_and_no_rule_is_a_test(key):
    found = sort(f"{{id: test, {key}: []}}", f"{{id: both, rule: {{}}, {key}: []}}")

    assert [test.body["id"] for test in found.tests] == ["test"]
    assert [rule.body["id"] for rule in found.rules] == ["both"]


def test_a_rule_for_a_custom_language_is_passed_over():
    found = sort("{id: m, language: Mojo, rule: {}}")

    assert found.rules == []
    assert found.passed_over_ids == ["m"]
