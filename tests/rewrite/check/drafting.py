"""Takes a pattern and its fix as far as their changes, so that a check can be tested by itself."""

from astedit_git.config.loading import load_rules
from astedit_git.config.wanted import Rules
from astedit_git.languages.catalog import load_language
from astedit_git.rewrite.match.hits import find_hits
from astedit_git.rewrite.match.matcher import Matcher
from astedit_git.rewrite.render.drafts import drafts
from astedit_git.rewrite.values import Values, prepare
from astedit_git.syntax.tree import Tree
from tests.support import PROJECT


def parsed(language, text):
    return Tree(text, load_language(language).grammar)


def sites_in(tree, rules):
    """The sites of one rule, given as YAML or as a pair of pattern and fix. No guard has a say."""
    wanted = Rules(yaml=rules) if isinstance(rules, str) else Rules(rules, tree.grammar.name)
    (rule,) = load_rules(wanted, str(PROJECT / "tests"), ".").rules.rules
    matcher = Matcher.of(rule, load_language(tree.grammar.name))
    sites = [prepare(Values(hit)).site for hit in find_hits(tree, [matcher])]
    assert sites, "the rule does not match"
    return sites


def drafts_in(tree, rules):
    return drafts(tree, sites_in(tree, rules))
