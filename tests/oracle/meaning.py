"""The sites that must be held, because even the right tree would not mean what the rule says."""

from tests.oracle.chains import is_chain, is_optional, is_skippable
from tests.oracle.substitution import replaced_node
from tests.oracle.templates import ONE
from tests.oracle.trees import first_difference, walk

#: The fields that can take a spread.
ITEM_FIELDS = ("arguments", "elements", "elts")


def reasons_to_hold(rule, site):
    """Pairs of a kind of harm and its detail. There are none if the site may be rewritten."""
    if replaced_node(rule, site) is None:
        yield "statement as a value", "the fix is no expression, and the match is no statement"
    for name in site.captures:
        for kind, check in CHECKS.items():
            if detail := check(rule, site, name):
                yield kind, f"${name} {detail}"


def _is_one_value(node):
    return node.kind not in ("Spread", "Named")


def _misplaced_argument(rule, site, name):
    origin = rule.pattern.uses(name)[0]
    if origin.variable.kind != ONE or _is_one_value(site.captures[name][0]):
        return None
    uses = rule.fix.uses(name)
    call_stays = any("arguments" in node.fields for node in rule.fix.nodes)
    if not uses and call_stays:
        return "is dropped"
    earlier, later = _neighbours(origin)
    for use in uses:
        if use.field not in ITEM_FIELDS:
            return "is unwrapped"
        before, after = _neighbours(use)
        if any(_is_among(node, later) for node in before) or any(_is_among(node, earlier) for node in after):
            return "is moved past another argument"
        if any(node.kind != "Named" and not _is_among(node, later) for node in after):
            return "is followed by a new positional argument"
    return None


def _neighbours(use):
    index = use.siblings.index(use.variable)
    return use.siblings[:index], use.siblings[index + 1 :]


def _is_among(node, others):
    return any(first_difference(node, other) is None for other in others)


def _changed_evaluation(rule, site, name):
    language = rule.language
    evaluated = (node for capture in site.captures[name] for node in walk(capture, stop_at=language.functions))
    if not any(node.kind in language.effects for node in evaluated):
        return None
    before = len(rule.pattern.uses(name))
    after = len(rule.fix.uses(name))
    if after > before:
        return "has a call or an assignment, and is duplicated"
    if 0 < after < before:
        return "has a call or an assignment, and is merged"
    return None


def _changed_owner(rule, site, name):
    origin = rule.pattern.uses(name)[0]
    for kind, owners in rule.language.owners.items():
        depth = _count_around(origin, owners)
        if all(_count_around(use, owners) == depth for use in rule.fix.uses(name)):
            continue
        if any(node.kind == kind for capture in site.captures[name] for node in walk(capture, stop_at=owners)):
            return f"takes its {kind} to another owner"
    return None


def _count_around(use, kinds):
    return sum(ancestor.kind in kinds for ancestor in use.ancestors)


def _captured_name(rule, site, name):
    for declared, scope in rule.rule.binds.items():
        if name in scope and any(_is_free(declared, capture, rule.language) for capture in site.captures[name]):
            return f"uses `{declared}`, which the fix declares"
    return None


def _is_free(name, capture, language):
    """Whether the capture uses the name and declares it nowhere."""
    nodes = list(walk(capture))
    mentions = [node for node in nodes if node.kind == "Identifier" and node.value == name]
    declarations = {
        child
        for node in nodes
        for field in language.declaring_fields
        for child in node.field(field)
        if node.kind != "ShorthandPropertyAssignment"
    }
    return bool(mentions) and declarations.isdisjoint(mentions)


def _cut_chain(rule, site, name):
    origins = [use for use in rule.pattern.uses(name) if use.field == "head"]
    if not origins or not is_chain(site.captures[name][0]):
        return None
    uses = rule.fix.uses(name)
    guards_the_pattern = any(_guards_a_link(origin) for origin in origins)
    if guards_the_pattern and any(use.field != "head" for use in uses):
        return "no longer guards what the pattern did with it"
    guards_what_follows = site.node in site.parent.field("head") and is_skippable(site.parent)
    if guards_what_follows and not any(map(_leads_the_fix, uses)):
        return "no longer guards what follows the match"
    return None


def _guards_a_link(use):
    link = use.ancestors[-1]
    return link.kind != "NonNullExpression" and not is_optional(link)


def _leads_the_fix(use):
    inner = (*use.ancestors, use.variable)[1:]
    return all(child in parent.field("head") for parent, child in zip(use.ancestors, inner, strict=True))


CHECKS = {
    "spread or named argument": _misplaced_argument,
    "evaluation": _changed_evaluation,
    "owner": _changed_owner,
    "captured name": _captured_name,
    "cut chain": _cut_chain,
}
