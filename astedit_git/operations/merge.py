"""Does the work of the merge strategy. Nothing is written to the index or the worktree until the result is whole."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import AsteditError, InternalError, from_os_error
from ..git import checkout, merges
from ..merging.account import Account
from ..merging.call import Call
from ..merging.strategy import merge_with_rewrites
from ..merging.trees import merge_as_called
from ..planning.context import Context


def merge(context: Context, arguments: Sequence[str]) -> Account:
    """Merge as git has asked. An error means that the index and the worktree are as they were."""
    repository = context.repository
    call = Call.parse(arguments)
    repository.require_git(merges.FIRST_WITH_MERGE_TREE, "the merge strategy")
    checkout.require_nothing_staged(repository, call.head)

    account = Account(is_strict=call.is_strict)
    merged = None
    try:
        merged = merge_with_rewrites(context, call, account)
    except AsteditError as error:
        account = Account(failure=error)
    except OSError as error:
        account = Account(failure=from_os_error(error))
    except Exception as error:
        account = Account(failure=InternalError(error))
    if merged is None:
        merged = merge_as_called(repository, call)

    checkout.check_out(repository, call.head, merged)
    # As with git's own strategy, a pick that succeeds says nothing of its files.
    messages = () if call.is_pick and merged.is_clean else merged.messages
    return replace(account, messages=messages, has_conflicts=not merged.is_clean)
