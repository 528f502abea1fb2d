"""Prints the first error that CPython finds in each file."""

import sys
from pathlib import Path

for file in sys.argv[1:]:
    try:
        compile(Path(file).read_bytes(), file, "exec")
    except SyntaxError as error:
        print(f"{file}\t{error.msg}")
