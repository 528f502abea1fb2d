"""Which words of a comment are names that tools look up: the types and links of JSDoc, and JSX pragmas."""

import re

_PRAGMA = re.compile(r"@jsx(Frag)?\s+$")
_LINK = re.compile(r"\{@link(code|plain)?\s+$")
_TAG_BEFORE_A_NAME = re.compile(r"@(see|link|type|extends|augments|implements|throws|memberof)\s+$")
_TAG_BEFORE_A_TYPE = re.compile(r"(?<!\{)@(?!example)\w+[\s*]*(?=\{)")


def is_a_name(before: str, has_types: bool) -> bool:
    """Whether the word that follows this start of a comment is a name. TypeScript ignores the types of JSDoc."""
    if _PRAGMA.search(before):
        return True
    is_member = before.endswith(".") and not before.endswith("...")
    if not before.startswith("/*") or is_member or before.endswith("@"):
        return False
    if _LINK.search(before):
        return True
    return has_types and (_TAG_BEFORE_A_NAME.search(before) is not None or _is_in_a_type(before))


def _is_in_a_type(before: str) -> bool:
    tags = list(_TAG_BEFORE_A_TYPE.finditer(before))
    if not tags:
        return False
    depth = 0
    for brace in re.findall(r"[{}]", before[tags[-1].end() :]):
        depth += 1 if brace == "{" else -1
        if depth == 0:
            return False
    return True
