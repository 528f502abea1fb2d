"""All the compilers."""

from tests.compilers.languages import bash, c, csharp, data, ecmascript, go, java, lua, php, python, ruby, rust

COMPILERS = (
    bash.BASH,
    c.C,
    c.CPP,
    csharp.CSHARP,
    data.JSON,
    data.YAML,
    ecmascript.HTML,
    ecmascript.JAVASCRIPT,
    ecmascript.JSX,
    ecmascript.TYPESCRIPT,
    go.GO,
    java.JAVA,
    lua.LUA,
    php.PHP,
    python.PYTHON,
    ruby.RUBY,
    rust.RUST,
)
