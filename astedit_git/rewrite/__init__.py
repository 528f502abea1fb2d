"""Text in, text out. It reads no files, runs no git, prints nothing, and names no language.

`rewriter` is the way in. A match takes three forms here: a `Hit` when it is found in a tree, a `Site` when its fix is
to be filled in, and a `Match` when it is reported. A site becomes a `Change` to the text.
"""
