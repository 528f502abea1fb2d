"""Turns results into text and bytes. Nothing here prints.

`formats.py` has the table of output formats. To add one:

1. Write a module here with a function `render`, which returns bytes. For a format that lists matches it takes a
   sequence of `Diagnostic`, as in `gitlab.py`; for one that needs the whole plan it takes a `Plan`, as in `patch.py`.
2. Add a row to `FORMATS`. Every command that has such a result then offers it.
3. Run `make generate` for the man page, the completions and the reference.
4. Describe it in docs/formats.md, and test it in tests/report/.
"""
