"""The types of the tools' arguments. The SDK makes the input schemas from them.

A model's docstring would become part of its schema, so these have comments.
"""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from ..api import pack_names

Paths = Annotated[
    list[str] | None,
    Field(description="Files, folders or globs from the repository root, such as ['src', '*.py']; default: all"),
]
Language = Annotated[str | None, Field(description="Such as 'python'; default: each file's own, from its extension")]
Given = Annotated[
    list[str] | None,
    Field(description="Imports that say what the pattern's names mean, such as ['import os']; it then matches aliases"),
]
Imports = Annotated[
    list[str] | None,
    Field(description="Imports for the names in out, such as ['from pathlib import Path']; they are added as needed"),
]
YamlRules = Annotated[
    str | None,
    Field(
        description="ast-grep rules as YAML, such as '{id: a, language: go, rule: {pattern: old($X)}, fix: new($X)}'"
    ),
]
Pack = Annotated[str | None, Field(description=f"Built-in rules, such as 'python'. One of: {', '.join(pack_names())}")]
RepositoryRules = Annotated[bool, Field(description="true for the repository's own rules, such as .astedit.yaml")]
Only = Annotated[list[str] | None, Field(description="Of those rules, only these ids, such as ['no-print']")]
PageStart = Annotated[
    int, Field(ge=0, description="Where the page starts: the nextSkip of the page before, such as 50")
]


# One pattern and its rewrite.
class Op(BaseModel):
    model_config = ConfigDict(extra="forbid")
    pat: str = Field(description="The pattern to match, such as old($A, $$$REST)")
    out: str = Field(description="What replaces it, such as new($$$REST, $A); an empty string deletes")


# Where some clients put the id that they give to `resolve`.
class Extra(BaseModel):
    model_config = ConfigDict(extra="forbid")
    previewId: str | None = None
