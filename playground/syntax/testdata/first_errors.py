"""Read a JSON list of modules, and write Cython's first error for each, or ""."""

import contextlib
import importlib
import io
import json
import re
import sys
from pathlib import Path


def first_error(source: str) -> str:
    compiler = importlib.import_module("Cython.Compiler.Main")
    Path("m.pyx").write_text(source + "\n", encoding="utf-8")
    options = compiler.CompilationOptions(
        compiler.default_options, language_level=3, cplus="c++" in source
    )
    log = io.StringIO()
    with contextlib.redirect_stderr(log):
        compiler.compile("m.pyx", options)
    found = re.search(r"^m\.pyx:\d+:\d+: (.*)", log.getvalue(), re.MULTILINE)
    return found[1] if found else ""


json.dump([first_error(source) for source in json.load(sys.stdin)], sys.stdout)
