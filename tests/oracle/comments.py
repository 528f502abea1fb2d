"""Finds the comments that a rewrite lost."""

import re
from collections import Counter

DIRECTIVE_OR_DOC = re.compile(
    r"^/\*\*|^//go:|noqa|nolint|type: *ignore|pragma|pylint:|eslint-|@ts-|prettier-ignore|(istanbul|c8|v8) ignore"
)


def lost_comments(before, after, deleted):
    """The comments that are gone, other than those that belong to one of the deleted statements."""
    remaining = Counter(_words(comment) for comment in after.comments)
    unmatched = []
    for comment in before.comments:
        if any(_belongs_to(statement, comment, before) for statement in deleted):
            continue
        if remaining[_words(comment)]:
            remaining[_words(comment)] -= 1
        else:
            unmatched.append(comment)
    # Two line comments that come to share a line are read as one.
    new_comments = remaining.keys() - {_words(comment) for comment in before.comments}
    return [comment for comment in unmatched if not any(_words(comment) in new for new in new_comments)]


def _words(comment):
    return " ".join(comment.text.split())


def _belongs_to(statement, comment, source):
    if statement.start <= comment.start < statement.end:
        return True
    if not DIRECTIVE_OR_DOC.search(comment.text):
        return False
    if comment.start >= statement.end:
        return "\n" not in source.text[statement.end : comment.start]
    between = source.text[comment.start + len(comment.text) : statement.start]
    return not between.strip()
