"""Finds the matches of many rules in few walks of a tree. A walk costs an eighth of a parse, whatever it looks for."""

from collections.abc import Iterator, Sequence

from ...syntax import engine
from ...syntax.engine import ERROR, Json, SgNode
from ...syntax.tree import Tree
from .matcher import Matcher
from .prefilter import Haystack


def matches(tree: Tree, matchers: Sequence[Matcher], within: SgNode | None) -> Iterator[tuple[Matcher, SgNode]]:
    """Each matcher, in order, with each of its matches in the tree or in a subtree."""
    if within is not None:
        return ((matcher, sg) for matcher in matchers for sg in matcher.find(within))
    root = tree.root.sg
    plain = [matcher for matcher in matchers if matcher.is_one_pattern]
    if len(matchers) > max(1, len(plain)) and _match_nowhere(root, matchers):
        return iter(())
    shared = _in_one_walk(tree, plain) if plain else {}
    return ((one, sg) for one in matchers for sg in (shared[one] if one in shared else one.find(root)))


def _any_of(matchers: Sequence[Matcher]) -> Json:
    return {"any": [matcher.config["rule"] for matcher in matchers]}


def _match_nowhere(root: SgNode, matchers: Sequence[Matcher]) -> bool:
    """Whether one walk shows that. It stops at the first node that any of them may match."""
    has_utils = any(matcher.config.get("utils") for matcher in matchers)
    return not has_utils and not engine.has_match(root, {"rule": _any_of(matchers)})


def _in_one_walk(tree: Tree, plain: Sequence[Matcher]) -> dict[Matcher, list[SgNode]]:
    """The matches of rules that are one pattern and nothing else."""
    # The checks of a fix will ask for the tree's errors.
    find = tree.find_all_and_errors if any(matcher.rule.fix for matcher in plain) else tree.find_all
    found: dict[Matcher, list[SgNode]] = {matcher: [] for matcher in plain}
    for sg in find(_any_of(plain)):
        text = sg.text()
        haystack = Haystack(text.encode())
        likely = plain if len(plain) == 1 else [matcher for matcher in plain if haystack.meets(matcher.own_need)]
        may_be_an_error = not text or sg.kind() == ERROR
        if len(likely) == 1 and not may_be_an_error:
            found[likely[0]].append(sg)
            continue
        # The captures are those of the first pattern that matches, so each has to be asked by itself.
        for matcher in likely or plain:
            if match := engine.match_here(sg, matcher.config):
                found[matcher].append(match)
    return found
