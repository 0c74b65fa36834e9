"""What the peer does for one edit."""

# These exist only under Pyodide, and ship no types.
from pathlib import Path

from Cython.Compiler import Main, Options  # type: ignore[import-not-found]
from stubgen_pyx import StubgenPyx  # type: ignore[import-not-found]


def analyse(files: dict[str, str], main: str) -> str:
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    cpp = "libcpp" in files[main]
    options = Options.CompilationOptions(language_level=3, cplus=cpp, include_path=["."])
    if Main.compile(main, options).num_errors:
        raise ValueError(f"{main} does not compile")
    return str(StubgenPyx().convert_str(files[main]))
