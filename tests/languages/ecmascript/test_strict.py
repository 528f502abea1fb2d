"""Code that passes strict TypeScript still does after a rewrite."""

from tests.languages.ecmascript.compiler import complaints
from tests.rewrite.tables import block

BEFORE_THE_PACK = """
    export function f(u: unknown, n: { a?: string } | null, g: () => void, p: Promise<1>, s: "a" | "b") {
        const own = Object.prototype.hasOwnProperty.call(u, "a") && Object.prototype.hasOwnProperty.call(n, "a");
        const holder = { list: new Array(), object: new Object(), own: own };
        holder.list.push(1);
        const names: string[] = new Array();
        const bag: object = new Object();
        if (!!g) names.push("g");
        if (!!p) names.push("p");
        if (!(n === null)) n.a;
        if (typeof u == "string") u.length;
        if (s === "a" ? true : false) s === "b";
        [n].filter((one) => (one !== null ? true : false)).push(null);
        return [bag, names.length > 1 ? true : false];
    }
"""
MODULES = {
    "old.ts": "export const save = (a: number) => a;\nexport type Id = number;\nexport default 1;\n",
    "last.ts": "import { save } from './old';\nconst shared = save(1);\nshared.toFixed();\n",
    "also-last.ts": "import * as old from './old';\nconst shared = await old.save(1);\nshared.toFixed();\n",
    "types.ts": "import one, { type Id, save as keep } from './old';\nexport const a: Id = keep(one);\n",
    "suppressed.ts": "// @ts-expect-error\nimport { save } from './old.ts';\nexport const a = save(1);\n",
    "jsdoc.ts": "import { save } from './old';\n/** @param {save} a */\nexport const f = (a: 1) => save(a);\n",
}


def test_strict_typescript_accepts_what_is_rewritten(repo):
    repo.commit({"pack.ts": block(BEFORE_THE_PACK), **MODULES})
    assert complaints(repo.path) == []

    repo.ok("fix", "--pack", "javascript")
    repo.ok("fix", "-p", "save($X)", "-r", "Number($X)", "--given", "import { save } from './old'")

    assert complaints(repo.path) == []
    assert "names: string[] = []" in repo.read("pack.ts")
    assert [name for name in MODULES if "save(" in repo.read(name)] == []
