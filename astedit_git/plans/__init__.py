"""The plan, its store, the journal and diffs."""
