"""V8 for JavaScript, also inside HTML, and the TypeScript compiler for what V8 cannot read."""

import re

from tests.compilers.base import DRIVERS, Compiler, ask_driver, installed

SCRIPT = re.compile(rb"<script(?: type=.module.)?>(.*?)</script>", re.DOTALL)
UNKNOWN_EXPORT = r"^Export '.*' is not defined"


def v8_errors(files):
    return ask_driver([installed("node/bin/node"), "--experimental-vm-modules", DRIVERS / "v8.cjs"], files)


def typescript_errors(files):
    library = installed("typescript/node_modules/typescript")
    return ask_driver([installed("node/bin/node"), DRIVERS / "typescript.cjs", library], files)


def script_errors(pages):
    """The errors in the scripts of each page. HTML itself has none: any text is a page."""
    page_of = {script: page for page in pages for script in _write_scripts(page)}
    errors = {page: [] for page in pages}
    for script, found in v8_errors(list(page_of)).items():
        errors[page_of[script]] += found
    return errors


def _write_scripts(page):
    for number, code in enumerate(SCRIPT.findall(page.read_bytes())):
        script = page.with_name(f"{number}.js")
        script.write_bytes(code)
        yield script


def in_function(text):
    return f"function wrapper() {{\n{text}\n}}\n"


def in_async_loop(text):
    return f"async function* wrapper() {{ for (;;) {{\n{text}\n}} }}\n"


WRAPPERS = (in_function, in_async_loop)

JAVASCRIPT = Compiler("javascript", (".js", ".mjs", ".cjs"), v8_errors, (UNKNOWN_EXPORT,), WRAPPERS)
HTML = Compiler("html", (".html",), script_errors, (UNKNOWN_EXPORT,))
JSX = Compiler("jsx", (".jsx",), typescript_errors, wrappers=WRAPPERS)
TYPESCRIPT = Compiler("typescript", (".ts", ".mts", ".cts", ".tsx"), typescript_errors, wrappers=WRAPPERS)
