"""Worker processes, which keep a crash or a hang of the parser away from the process that holds the plan."""
