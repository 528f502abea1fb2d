"""Each module has `EXAMPLES`, `configure(parser)` and `run(options, terminal)`."""
