"""What must hold for a change beyond the shape of the tree. Each module has one invariant, for every language.

| Module | Must stay true |
|---|---|
| `arguments` | A `$X` stands for one value |
| `control`, `chains` | Each `await`, `return`, `this` or `?.` keeps its owner |
| `evaluation` | A capture with effects runs as often as before |
| `attachments` | Attributes, docstrings, comments and here-documents stay with their subject |
| `text` | Code stays code, and text stays text |
| `bindings` | Each name keeps what it refers to |

They look at changes that are sound and have their repairs, so all that is left for them is to hold.
"""

from .arguments import hold_for_misfit
from .invariants import holds_for_meaning, holds_for_rewriters

__all__ = ["hold_for_misfit", "holds_for_meaning", "holds_for_rewriters"]
