"""What Python itself accepts and means. Nothing here depends on the interpreter that runs the tool."""
