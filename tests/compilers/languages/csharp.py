"""Roslyn, the compiler of C#."""

import shutil

from tests.compilers.base import DRIVERS, Compiler, ask_driver, installed, run

ROSLYN_LIBRARIES = ("Microsoft.CodeAnalysis.dll", "Microsoft.CodeAnalysis.CSharp.dll")
UNKNOWN_NAMES = r"^CS(0103|0117|0234|0246|1061|1069)"
WRONG_TYPES = r"^CS(0019|0021|0023|0029|0030|0266|1501|1503|7036)"


def errors(files):
    dotnet = installed("dotnet/lib/dotnet/dotnet")
    roslyn = installed("dotnet/lib/dotnet/sdk/*/Roslyn/bincore")
    driver = _build_driver(dotnet, roslyn, files[0].parent)
    return ask_driver([dotnet, "exec", "--runtimeconfig", roslyn / "csc.runtimeconfig.json", driver], files)


def _build_driver(dotnet, roslyn, folder):
    """Calls csc itself, since `dotnet build` is slower and wants to restore packages."""
    framework = installed("dotnet/lib/dotnet/packs/Microsoft.NETCore.App.Ref/*/ref/net*")
    libraries = [shutil.copy(roslyn / name, folder) for name in ROSLYN_LIBRARIES]
    references = [f"-reference:{library}" for library in [*libraries, *framework.glob("System*.dll")]]
    driver = folder / "Errors.dll"
    done = run(dotnet, roslyn / "csc.dll", f"-out:{driver}", *references, DRIVERS / "Errors.cs")
    assert done.returncode == 0, done.stdout + done.stderr
    return driver


def in_class(text):
    return f"class Wrapper {{\n{text}\n}}\n"


CSHARP = Compiler("csharp", (".cs",), errors, (UNKNOWN_NAMES, WRONG_TYPES), (in_class,))
