"""Each language's binary operators from loosest to tightest, as its specification gives them.

`>` marks a level that groups to the right, and `!` one that does not group at all.
"""

C = "|| ; && ; | ; ^ ; & ; == != ; < <= ; << >> ; + - ; * / %"
LEVELS = {
    "a.py": "or ; and ; ! == < ; | ; ^ ; & ; << >> ; + - ; * / % ; > **",
    "a.js": f"{C} ; > **",
    "a.ts": f"{C} ; > **",
    "a.c": C,
    "a.cpp": C,
    "a.java": C,
    "a.cs": C,
    "a.go": "|| ; && ; == != < <= ; + - | ^ ; * / % << >> &",
    "a.rs": "|| ; && ; ! == != < <= ; | ; ^ ; & ; << >> ; + - ; * / %",
    "a.rb": "|| ; && ; ! == != ; < <= ; | ^ ; & ; << >> ; + - ; * / % ; > **",
    "a.php": "|| ; && ; | ; ^ ; & ; ! == != ; ! < <= ; . ; << >> ; + - ; * / % ; > **",
    "a.lua": "or ; and ; == < <= ; | ; ~ ; & ; << >> ; > .. ; + - ; * / % ; > ^",
    "a.kt": "|| ; && ; == != ; <= >= ; ?: ; + - ; * / %",
    "a.swift": "|| ; && ; ! == != <= ; > ?? ; + - | ^ ; * / % & ; ! << >>",
    "a.scala": "|| | ; ^ ; && & ; == != ; < <= << >> ; + - ; * / %",
    "a.dart": "|| ; && ; ! == != ; ! <= >= ; | ; ^ ; & ; << >> ; + - ; * / %",
    "a.sol": "|| ; && ; == != ; < <= ; | ; ^ ; & ; << >> ; + - ; * / % ; > **",
    "a.zig": "or ; and ; ! == != < <= ; & ^ | ; << >> ; + - ; * / %",
    "a.ex": "|| ; && ; == != ; < <= ; > ++ <> ; + - ; * /",
    "a.hs": "> || ; > && ; ! == < ; > ++ ; + - ; * / ; > ^",
}
#: Their grammars know every operator's place, so no parentheses are ever added without need.
EXACT = ("a.py", "a.js", "a.go", "a.rs", "a.java", "a.c")
#: A file with one statement a line, and the statement; `@` is an expression.
FILES = {
    "a.py": ("@", "r = @"),
    "a.rb": ("@", "r = @"),
    "a.lua": ("@", "r = @"),
    "a.ex": ("@", "r = @"),
    "a.hs": ("@", "r = @"),
    "a.js": ("@", "r = @;"),
    "a.ts": ("@", "r = @;"),
    "a.php": ("<?php\n@", "$r = @;"),
    "a.c": ("void f() {\n@}\n", "r = @;"),
    "a.cpp": ("void f() {\n@}\n", "r = @;"),
    "a.dart": ("void f() {\n@}\n", "r = @;"),
    "a.java": ("class A { void f() {\n@} }\n", "r = @;"),
    "a.cs": ("class A { void f() {\n@} }\n", "r = @;"),
    "a.go": ("package p\nfunc f() {\n@}\n", "r = @"),
    "a.rs": ("fn f() {\n@}\n", "r = @;"),
    "a.kt": ("fun f() {\n@}\n", "val r = @"),
    "a.swift": ("func f() {\n@}\n", "let r = @"),
    "a.scala": ("object A {\n@}\n", "val r = @"),
    "a.sol": ("function f() {\n@}\n", "r = @;"),
    "a.zig": ("fn f() void {\n@}\n", "const r = @;"),
}


def operators(path):
    """Each operator with its level and the side that it groups to."""
    found = {}
    for level, row in enumerate(LEVELS[path].split(" ; ")):
        words = row.split()
        side = {">": "right", "!": None}.get(words[0], "left")
        found |= dict.fromkeys(words[side != "left" :], (level, side))
    return found


def needs_parentheses(path, inner, outer, side):
    (inner_level, _), (outer_level, groups) = (operators(path)[name] for name in (inner, outer))
    return inner_level < outer_level or (inner_level == outer_level and side != groups)


def program(path, expressions):
    file, statement = FILES[path]
    return file.replace("@", "".join(statement.replace("@", expression) + "\n" for expression in expressions))
