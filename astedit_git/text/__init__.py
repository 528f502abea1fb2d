"""Text without syntax: a file's bytes, edits and offsets, diffs, and the alignment of two versions."""
