"""Does the work of the merge strategy. Nothing is written to the index or the worktree until the result is whole."""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import AsteditError, InternalError, from_os_error
from ..git import checkout, commits, merges
from ..git.merges import Merged
from ..git.repository import Repository
from ..merging.account import Account
from ..merging.anew import made_anew
from ..merging.call import Call, Role
from ..merging.files import File
from ..merging.lineage import Lineage
from ..merging.replaying import replay
from ..merging.situation import Situation, situation_of
from ..merging.trees import merge_as_called, merge_trees
from ..planning.context import Context


def merge(context: Context, arguments: Sequence[str]) -> Account:
    """Merge as git has asked. An error means that the index and the worktree are as they were."""
    repository = context.repository
    call = Call.parse(arguments)
    merges.require_git(repository)
    checkout.require_nothing_staged(repository, call.head)

    account = Account()
    merged = None
    try:
        merged = _with_rewrites(context, call, account)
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


def _with_rewrites(context: Context, call: Call, account: Account) -> Merged | None:
    """The merge after the replay, which is added to the account. None if the replay changes nothing."""
    repository = context.repository
    lineage = Lineage(context, repository)
    situation = situation_of(repository, lineage, call)
    if situation is None:
        return None
    account.ignored = lineage.ignored
    if call.is_pick and (anew := made_anew(context, situation, formatter=call.formatter)):
        if anew.message:
            commits.prepare_message(repository, anew.message)
        account.replayed = [anew.replayed]
        account.ignored = []
        return Merged(anew.tree)

    done = replay(context, lineage, situation, formatter=call.formatter)
    unsafe = [file for file in done.files if file.obstacle]
    account.originals = {file.path: file.obstacle for file in unsafe}
    unsafe_paths = {version.path for file in unsafe for version in file.versions.values()}
    account.replayed = [replayed.without(unsafe_paths) for replayed in done.replayed]
    safe = [file for file in done.files if not file.obstacle]
    trees = {role: _rewritten_tree(repository, situation, role, safe) for role in Role}
    if trees == situation.trees:
        return None
    return merge_trees(repository, call, trees)


def _rewritten_tree(repository: Repository, situation: Situation, role: Role, files: Sequence[File]) -> str:
    contents = {}
    for file in files:
        version = file.versions.get(role)
        if version and version.is_rewritten:
            assert version.data is not None
            contents[version.path] = (version.entry.mode, version.data)
    return commits.tree_with_contents(repository, situation.trees[role], contents)
