"""Gathers the documents of some rule files, together with those that they bring in through `extends`.

A file's own rule takes the place of a shared one with the same id. The tests of shared rules are not taken.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping

from ..errors import AsteditError, RuleError, suggest
from ..rules import keys
from ..rules.fields import Document, Place
from ..rules.sorting import RuleSource, SortedDocuments, ids_in, sort_sources, without_ids
from ..rules.yaml_reader import read_documents
from ..syntax.engine import Json
from . import discovery, packs
from .reader import Reader

#: Gives the rule files of a repository's commit, by path.
Fetch = Callable[[str, str], Mapping[str, bytes]]

_MOST_EXTENDED = 100


class Gatherer:
    """The gathering of one run's rule files."""

    def __init__(
        self,
        reader: Reader,
        fetch: Fetch | None,
        notes: list[str],
        ops_language: str | None,
        custom_languages: Collection[str],
    ) -> None:
        self._reader = reader
        self._fetch = fetch
        self._notes = notes
        self._ops_language = ops_language
        self._custom_languages = custom_languages
        #: The documents of each pack and commit that has been brought in.
        self._shared: dict[str, list[Document]] = {}
        self._begun = 0
        #: What messages call each shared file, as in `pack python`.
        self.shared_origins: set[str] = set()

    def gather(self, sources: Iterable[RuleSource], id_prefix: str = "") -> SortedDocuments:
        """The documents of the sources. Shared rules run before those that extend them."""
        own = sort_sources(
            sources,
            self._notes,
            ops_language=self._ops_language,
            custom_languages=self._custom_languages,
            id_prefix=id_prefix,
        )
        shared: list[Document] = []
        for (body, place), may_fetch in own.extending:
            place.mapping(body, "a document with 'extends'", keys.EXTENDING)
            for item in place.items(body, "extends"):
                here = place.at(body, "extends").at(item)
                # Two packs or repositories may both bring in a third.
                seen = {str(document.place) for document in shared}
                extended = self._extended(here.mapping(item, "an item of 'extends'", keys.EXTENDED), here, may_fetch)
                shared += [document for document in extended if str(document.place) not in seen]
        return own._replace(rules=[*without_ids(shared, ids_in(own.rules)), *own.rules])

    def _extended(self, item: Json, place: Place, may_fetch: bool) -> list[Document]:
        if ("pack" in item) == ("repo" in item) or ("pack" in item and "rev" in item):
            raise place.error("an item of 'extends' has either 'pack', or 'repo' and 'rev'", "make two items of it")
        if "pack" in item:
            documents = self._of_pack(place.text(item, "pack"), place)
        elif may_fetch:
            documents = self._of_repository(place.text(item, "repo"), place.text(item, "rev"), place)
        else:
            raise place.error("rules that are passed as text cannot extend a repo", "put that in .astedit.yaml")
        known = [name for name in ids_in(documents) if isinstance(name, str)]
        skipped = place.texts(item, "skip")
        for name in skipped:
            if name not in known:
                raise place.at(item, "skip").error(f"there is no rule '{name}' to skip", suggest(name, known))
        return without_ids(documents, skipped)

    def _of_pack(self, name: str, place: Place) -> list[Document]:
        path = packs.path_of(place.choice(name, packs.names(), "pack"))
        return self._gathered_once(name, name, lambda: [RuleSource(self._reader.values_in(path), f"pack {name}")])

    def _of_repository(self, url: str, revision: str, place: Place) -> list[Document]:
        from ..git.remote import is_url, without_credentials  # Few projects share rules.

        shown = without_credentials(url)
        if not is_url(url):
            raise place.error(f"'{shown}' is not a URL", "write it in full, as in https://example.com/team/rules.git")
        if not re.fullmatch("[0-9a-fA-F]{40}|[0-9a-fA-F]{64}", revision):
            hint = "a branch or a tag can move; 'git ls-remote' with the URL lists the ids"
            raise place.error(f"'rev' must be a full commit id, not '{revision}'", hint)
        if self._begun >= _MOST_EXTENDED:
            raise place.error(f"more than {_MOST_EXTENDED} repositories are extended", "bring their rules together")
        commit = revision.lower()
        name = re.split("[/:]", shown.rstrip("/").removesuffix(".git"))[-1]

        def sources() -> list[RuleSource]:
            assert self._fetch is not None
            try:
                files = self._fetch(url, commit)
            except AsteditError as error:
                raise RuleError(
                    f"{place}: {shown} at {commit[:12]}: {error.message}", error.hint, error.details
                ) from None
            origins = {path: f"{name}@{commit[:12]}/{path}" for path in files}
            return [
                RuleSource(read_documents(data, origins[path]), origins[path], discovery.stem_of(path))
                for path, data in files.items()
            ]

        return self._gathered_once(commit, name, sources)

    def _gathered_once(self, key: str, name: str, sources: Callable[[], list[RuleSource]]) -> list[Document]:
        # A commit cannot name its own id, so no chain of repositories leads back to its start.
        if key not in self._shared:
            found = sources()
            self._begun += 1
            self._shared[key] = self.gather(found, id_prefix=f"{name}/").rules
            self.shared_origins.update(source.origin for source in found)
        return self._shared[key]
