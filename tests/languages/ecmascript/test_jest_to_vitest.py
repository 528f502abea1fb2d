"""The rules of the pack `jest-to-vitest` do their work together, in one pass."""

from tests.rewrite.tables import block

BEFORE = """
    /** @jest-environment jsdom */
    import { render } from 'a'
    import { load } from './load'

    jest.mock('./load')

    xdescribe('a', () => {
      let spy: jest.SpyInstance<jest.Mock<string>, [number]>
      const items = [1].map((it) => it)
      fit.each(items)('b', () => expect(render(spy)).toBe(jest.fn<void, []>()))
      it.failing('c', () => (load as jest.MockedFunction<typeof load>).mockClear())
    })
"""
AFTER = """
    /** @jest-environment jsdom */
    import { render } from 'a'
    import { describe, expect, it, vi } from 'vitest'
    import type { Mock, MockedFunction, MockInstance } from 'vitest'
    import { load } from './load'

    vi.mock('./load')

    describe.skip('a', () => {
      let spy: MockInstance<(...args: [number]) => Mock<(...args: any[]) => string>>
      const items = [1].map((it) => it)
      it.only.each(items)('b', () => expect(render(spy)).toBe(vi.fn<(...args: []) => void>()))
      it.fails('c', () => (load as MockedFunction<typeof load>).mockClear())
    })
"""


def fixed(repo, path, text):
    repo.commit({path: text})
    output = repo.astedit("fix", "--pack", "jest-to-vitest").stdout
    return repo.read(path), output


def test_globals_and_types_are_imported(repo):
    text, _ = fixed(repo, "a.test.ts", block(BEFORE))

    assert text == block(AFTER)


def test_imports_from_jest_give_way(repo):
    before = "import { it, jest as j } from '@jest/globals';\n\nit('a', j.fn() as j.Mock<() => void>);\n"

    text, _ = fixed(repo, "a.test.ts", before)

    assert text == block("""
        import { it, vi } from 'vitest';
        import type { Mock } from 'vitest';

        it('a', vi.fn() as Mock<() => void>);
    """)


def test_a_commonjs_file_is_held(repo):
    before = "const a = require('a');\n\nit('a', jest.fn(a));\n"

    text, output = fixed(repo, "a.test.js", before)

    assert text == before
    assert "cannot be required" in output


def test_what_is_left_of_jest_is_reported(repo):
    _, output = fixed(repo, "a.test.js", "jest.fn();\njest.retryTimes(2);\n")

    assert "jest-other" in output
