"""The types of the tools' arguments. The SDK makes the input schemas from them.

A model's docstring would become part of its schema, so these have comments.
"""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Paths = Annotated[list[str] | None, Field(description="Files, folders or globs from the repository root; default: all")]
Language = Annotated[str | None, Field(description="Default: each file's own, from its extension")]
Given = Annotated[
    list[str] | None,
    Field(description="Imports that say what the pattern's names mean, such as 'import os'; it then matches aliases"),
]
Imports = Annotated[
    list[str] | None,
    Field(
        description="Imports that say what the names in out mean, such as 'from pathlib import Path'; added as needed"
    ),
]
PageStart = Annotated[int, Field(ge=0, description="Where the page starts: the nextSkip of the page before")]


# One pattern and its rewrite.
class Op(BaseModel):
    model_config = ConfigDict(extra="forbid")
    pat: str = Field(description="The pattern to match")
    out: str = Field(description="What replaces it; an empty string deletes")


# Where some clients put the id that they give to `resolve`.
class Extra(BaseModel):
    model_config = ConfigDict(extra="forbid")
    previewId: str | None = None
