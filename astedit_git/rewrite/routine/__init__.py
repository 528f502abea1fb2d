"""Finishes the commonest changes without parsing their file again, and most of them without any check of their own.

A change is *routine* if it puts one expression in the place of another, and declares no name. Such a change has no
bearing on any other, so it can be checked alone, on a window of its file.

A large migration has tens of thousands of them, but only hundreds of *outlines*. The first match with an outline is
checked, and becomes the *precedent* for the rest. The result must not depend on which match came first. So an outline
has all that the checks could tell two matches apart by, and a match about which that is unsure has none.

`Rewriter(shortcuts=False)` does none of this, for the tests that compare the two ways.
"""
