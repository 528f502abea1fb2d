"""External clean filters, such as Git LFS: the one conversion whose blob is not source code."""

from collections.abc import Collection

from .repository import Repository, join, split, with_settings


def strict_filters(repository: Repository) -> list[str]:
    """Settings that make a failing filter an error. By default git stages the unfiltered file."""
    return [f"filter.{name}.required=true" for name in sorted(_drivers(repository, "clean", "process"))]


def filtered(repository: Repository, paths: Collection[str]) -> set[str]:
    """Those of the paths that go through an external filter."""
    if not paths:
        return set()
    drivers = _drivers(repository, "clean", "smudge", "process")
    if not drivers:
        return set()
    # Each path gets three fields: the path, the attribute's name and its value.
    fields = split(repository.run("check-attr", "-z", "--stdin", "filter", stdin=join(paths)))
    return {path for path, driver in zip(fields[::3], fields[2::3], strict=True) if driver in drivers}


def clean(repository: Repository, path: str, data: bytes) -> bytes:
    """The blob that git would make of these worktree bytes. It is not added to the repository."""
    import tempfile

    settings = with_settings(*strict_filters(repository))
    with tempfile.TemporaryDirectory() as folder:
        aside = repository.with_env(
            GIT_OBJECT_DIRECTORY=folder, GIT_ALTERNATE_OBJECT_DIRECTORIES=repository.git_path("objects")
        )
        oid = aside.line(*settings, "hash-object", "-w", "--stdin", f"--path={path}", stdin=data)
        return aside.read_objects([oid])[oid]


def _drivers(repository: Repository, *commands: str) -> set[str]:
    """The filters that have one of these commands: `lfs`, for the setting `filter.lfs.clean`."""
    drivers = set()
    for key, value in repository.config.items():
        if not key.startswith("filter.") or not value:
            continue
        driver, _, command = key.removeprefix("filter.").rpartition(".")
        if command in commands:
            drivers.add(driver)
    return drivers
