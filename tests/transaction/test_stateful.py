"""Edits, staging, plans and faults in any order, against a model of both sides of each file."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from astedit_git.api import Rules, StaleError, Workspace
from tests.support import Repo

NAMES = ("a.py", "d/b.py")
FAULTS = st.none() | st.tuples(st.sampled_from(["SIGKILL", "SIGINT", "ENOSPC"]), st.integers(1, 55))


def rewritten(state):
    return {name: tuple(text.replace("old(", "new(") for text in sides) for name, sides in state.items()}


class Machine(RuleBasedStateMachine):
    undone = 0

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.repo = Repo(self.folder / "repo")
        self.repo.commit(dict.fromkeys(NAMES, "old(0)\n"))
        self.workspace = Workspace(self.repo.path)
        self.model = self.actual()
        self.edits = 0
        self.pending = self.applied = None

    def teardown(self):
        shutil.rmtree(self.folder)

    def actual(self):
        return {name: self.repo.sides(name) for name in NAMES}

    def attempt(self, fault, command, name):
        status = self.repo.faulty("{}@{}".format(*fault or ("SIGKILL", 0)), command, name).returncode
        assert fault or status in (0, 3)
        self.workspace.recover()
        return status

    @rule(name=st.sampled_from(NAMES), call=st.sampled_from(["old", "mine"]))
    def edit(self, name, call):
        self.edits += 1
        index, worktree = self.model[name]
        self.model[name] = index, f"{worktree}# edit\n# {self.edits}\n{call}({self.edits})\n"
        self.repo.write({name: self.model[name][1]})

    @rule(name=st.sampled_from(NAMES))
    def add(self, name):
        self.repo.git("add", name)
        self.model[name] = (self.model[name][1],) * 2

    @rule()
    def preview(self):
        name = self.workspace.preview(Rules([("old($X)", "new($X)")])).id
        self.pending = name and (name, dict(self.model))

    @precondition(lambda self: self.pending)
    @rule()
    def discard(self):
        self.workspace.discard(self.pending[0])
        self.pending = None

    @precondition(lambda self: self.pending)
    @rule(fault=FAULTS)
    def apply(self, fault):
        name, previewed = self.pending
        stale = any(self.model[n] != previewed[n] and "old(" in "".join(self.model[n] + previewed[n]) for n in NAMES)
        status = self.attempt(fault, "apply", name)
        assert fault or status == (3 if stale else 0)
        if self.workspace.show(name).state.name == "applied":
            assert not stale
            self.applied, self.pending = (name, dict(self.model)), None
            self.model = rewritten(self.model)

    @precondition(lambda self: self.applied and (not self.pending or self.pending[0] != self.applied[0]))
    @rule(fault=FAULTS)
    def undo(self, fault):
        name, before = self.applied
        status = self.attempt(fault, "undo", name)
        # An edit next to a rewritten line conflicts. Without later edits, only a fault may stop it.
        assert fault or status == 0 or self.model != rewritten(before)
        if self.workspace.show(name).state.name == "undone":
            now = self.actual()
            assert rewritten(now) == rewritten(self.model)
            assert all(now[n][1].startswith(before[n][1]) for n in NAMES)
            self.model, self.applied = now, None
            Machine.undone += 1
        else:
            assert status != 0

    @rule(name=st.sampled_from(NAMES), fault=FAULTS)
    def edit_fix_and_undo(self, name, fault):
        self.edit(name, "old")
        self.preview()
        self.apply(None)
        self.undo(fault)

    @precondition(lambda self: self.pending)
    @rule(name=st.sampled_from(NAMES))
    def edit_a_planned_file_and_apply(self, name):
        self.edit(name, "old")
        with pytest.raises(StaleError):
            self.workspace.apply(self.pending[0])

    @invariant()
    def no_byte_is_lost_and_no_plan_is_half_applied(self):
        assert (self.actual(), self.repo.litter()) == (self.model, [])


@pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")
def test_any_order():
    run_state_machine_as_test(Machine, settings=settings(max_examples=20, stateful_step_count=20))
    assert Machine.undone >= 3
