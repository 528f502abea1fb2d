"""A pattern that is only a name matches it wherever it is a variable or a type."""

from tests.rewrite.tables import Rewritten, each, op

SHAPES = {
    "a-shorthand-property-keeps-its-key": Rewritten(
        "a.js", op("old", "fresh"), before="f({old}, old);\n", after="f({old: fresh}, fresh);\n"
    ),
    "a-shorthand-pattern-keeps-its-key": Rewritten(
        "a.js", op("old", "fresh"), before="const {old} = a;\n", after="const {old: fresh} = a;\n"
    ),
    "a-type": Rewritten(
        "a.ts", op("Old", "Fresh"), before="let a: Old = {Old};\n", after="let a: Fresh = {Old: Fresh};\n"
    ),
}


@each(SHAPES)
def test_a_name_matches_in_each_of_its_shapes(case):
    case.check()
