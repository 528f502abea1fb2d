"""Go's imports. The tool removes those that a rewrite leaves unused, since Go does not compile with them."""

from tests.oracle.trees import walk


def orphaned_imports(before, expected):
    """The names of the packages that the first tree uses and the second does not."""
    if before.kind != "File":
        return set()
    return _qualifiers(before) - _qualifiers(expected)


def without_imports(tree, names):
    if not names:
        return tree
    declarations = []
    for declaration in tree.field("Decls"):
        specs = declaration.field("Specs")
        kept = [spec for spec in specs if _imported_name(spec) not in names]
        if kept or not specs:
            declarations.append(declaration.with_fields(declaration.fields | {"Specs": kept}))
    return tree.with_fields(tree.fields | {"Decls": declarations})


def _qualifiers(tree):
    operands = (node.field("X")[0] for node in walk(tree) if node.kind == "SelectorExpr")
    return {operand.value for operand in operands if operand.kind == "Identifier"}


def _imported_name(spec):
    if spec.kind != "ImportSpec":
        return None
    if alias := spec.field("Name"):
        return alias[0].value
    path = spec.field("Path")[0].value.split('"')[1]
    return path.rpartition("/")[2]
