"""Makes a small case into a file large enough to be tried through windows."""

import re

import pytest

#: A top-level statement or declaration, by extension.
FILLERS = {
    **dict.fromkeys(("py", "rb", "sh"), "pad{n}=0\n"),
    **dict.fromkeys(("js", "mjs", "cjs", "jsx", "ts", "tsx"), "const pad{n} = 0;\n"),
    **dict.fromkeys(("c", "cpp"), "int pad{n};\n"),
    "go": "var pad{n} int\n",
    "rs": "struct Pad{n};\n",
    "java": "class Pad{n} {{}}\n",
    "cs": "class Pad{n} {{}}\n",
    "php": "$pad{n} = 0;\n",
    "html": "<p>{n}</p>\n",
}
#: What has to stay at the top of its file.
HEADER = re.compile(r"\ufeff?(package p\n|<\?php\s)?")


def as_it_is(path, text):
    return text


def padded(path, text):
    filler = "".join(FILLERS[path.rpartition(".")[2]].format(n=n) for n in range(60))
    if "\r\n" in text and "\n" not in text.replace("\r\n", ""):
        filler = filler.replace("\n", "\r\n")
    top = HEADER.match(text).end()
    below = filler.replace("pad", "more").replace("Pad", "More") if text.endswith("\n") else ""
    return text[:top] + filler + text[top:] + below


PADDINGS = [pytest.param(as_it_is, id="small"), pytest.param(padded, id="padded")]
