"""Compile a directory with real Cython, or call what was compiled.

Run in that directory as `judge.py build|call`, with a JSON request on standard
input. The JSON answer goes to standard output.
"""

import collections
import contextlib
import importlib
import io
import json
import os
import re
import resource
import signal
import subprocess
import sys
import sysconfig
import traceback
import warnings
from pathlib import Path
from typing import Any, TextIO

Json = dict[str, Any]

CALL_SECONDS = 10
TRANSLATE_SECONDS = 120
MESSAGE = re.compile(r"^([^\s:]+|\(tree fragment\)):(\d+):\d+: ?(.*)$", re.MULTILINE)
C_ERROR = re.compile(r"^\S+\.(?:c|cpp):(\d+):\d+: error: (.*)$", re.MULTILINE)
C_MARK = re.compile(r'\s*/\* "(.+)":(\d+)$')
CPLUSPLUS = re.compile(rb"distutils:\s*language\s*=\s*c\+\+|\blibcpp\b")


def crash_line(error: Exception, source: Path) -> int:
    """The line of the innermost node that the compiler was working on, or 0."""
    line = 0
    for frame, _ in traceback.walk_tb(error.__traceback__):
        pos = getattr(frame.f_locals.get("self"), "pos", None)
        if isinstance(pos, tuple) and getattr(pos[0], "filename", "").endswith(source.name):
            line = pos[1]
    return line


def give_up(*_: object) -> None:
    raise TimeoutError("the compiler does not finish")


def translate(source: Path, directives: dict[str, str], cplus: bool) -> list[Json]:
    """Write the C for one module, or return Cython's errors."""
    compiler = importlib.import_module("Cython.Compiler.Main")
    options = importlib.import_module("Cython.Compiler.Options")
    flags = ",".join(f"{name}={value}" for name, value in directives.items())
    log = io.StringIO()
    with contextlib.redirect_stderr(log), contextlib.redirect_stdout(log):
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(TRANSLATE_SECONDS)
        try:
            result = compiler.compile(
                str(source),
                compiler.CompilationOptions(
                    compiler.default_options,
                    language_level=3,
                    cplus=cplus,
                    include_path=["."],
                    compiler_directives=options.parse_directive_list(flags),
                ),
            )
            if result.num_errors == 0:
                return []
        except Exception as error:  # noqa: BLE001 - a compiler that crashes has refused the file
            print(f"{source}:{crash_line(error, source)}:0: Compiler crash: {error!r}")
        finally:
            signal.alarm(0)
    found = MESSAGE.findall(log.getvalue()) or [(source, 0, log.getvalue())]
    return [{"file": str(f), "line": int(n), "message": text} for f, n, text in found]


def link(source: Path, cplus: bool) -> list[Json]:
    """Turn one module's C into an extension, or return the C compiler's complaint."""
    c_file = source.with_suffix(".cpp" if cplus else ".c")
    numpy_headers = Path(sysconfig.get_path("platlib"), "numpy", "_core", "include")
    done = subprocess.run(
        [
            "g++" if cplus else "gcc",
            *("-O0", "-w", "-pipe", "-shared", "-fPIC", "-fwrapv", "-DNDEBUG", "-I."),
            f"-I{sysconfig.get_path('include')}",
            f"-I{numpy_headers}",
            c_file,
            "-o",
            source.with_suffix(sysconfig.get_config_var("EXT_SUFFIX")),
        ],
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode == 0:
        return []
    c_lines = c_file.read_text().splitlines()
    return [
        {
            "file": str(source),
            "line": origin(c_lines[: int(line)], source),
            "message": f"C compiler: {text}",
        }
        for line, text in C_ERROR.findall(done.stderr) or [(0, done.stderr)]
    ]


def origin(c_lines: list[str], source: Path) -> int:
    """The source line that the last of these lines of C was made from, or 0."""
    for line in reversed(c_lines):
        if mark := C_MARK.match(line):
            return int(mark[2]) if mark[1] == str(source) else 0
    return 0


def build(request: Json) -> Json:
    cplus = any(CPLUSPLUS.search(path.read_bytes()) for path in Path().rglob("*.p[xy]*"))
    main = Path(request["main"])
    sources = [main, *sorted(path for path in Path().rglob("*.pyx") if path != main)]
    for source in sources:
        errors = translate(source, request["directives"] or {}, cplus)
        if not errors and not request["translateOnly"]:
            errors = link(source, cplus)
        if errors:
            return {"errors": errors}
    return {}


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def outcome(call: str, names: Json) -> str:
    signal.alarm(CALL_SECONDS)
    try:
        value = eval(call, names)
    except BaseException as error:  # noqa: BLE001 - any exception is an outcome
        return describe(error)
    return f"ok: {value!r}" if type(value) in (bool, int, float, str) else "ok"


def in_child(calls: list[str], names: Json) -> list[str]:
    """Make calls in a copy of this process, up to the first that kills it."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        for call in calls:
            os.write(writer, json.dumps(outcome(call, names)).encode() + b"\n")
        os._exit(0)
    os.close(writer)
    with os.fdopen(reader) as lines:
        outcomes: list[str] = [json.loads(line) for line in lines]
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if len(outcomes) < len(calls):
        outcomes.append("timeout" if status == -signal.SIGALRM else "crash")
    return outcomes


def call_all(request: Json) -> Json:
    calls: list[str] = request["calls"]
    warnings.simplefilter("ignore")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.path.insert(0, os.getcwd())
    names: Json = {
        "collections": collections,
        "OrderedDict": collections.OrderedDict,
        "defaultdict": collections.defaultdict,
    }
    if any("np" in call for call in calls):
        names["np"] = importlib.import_module("numpy")
    sys.dont_write_bytecode = True
    try:
        module = importlib.import_module(".".join(Path(request["main"]).with_suffix("").parts))
    except Exception as error:  # noqa: BLE001 - the module's own code failed
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in frames if frame.filename == request["main"]), 0)
        return {"import_error": describe(error), "import_line": line}
    names.update(vars(module))
    batch = len(calls) if request["stateless"] else 1
    outcomes: list[str] = []
    while len(outcomes) < len(calls):
        outcomes += in_child(calls[len(outcomes) : len(outcomes) + batch], names)
    return {"outcomes": outcomes}


def private_stdout() -> TextIO:
    """Keep standard output for the answer: the code under test may print."""
    answer = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    return answer


if __name__ == "__main__":
    with private_stdout() as out:
        json.dump({"build": build, "call": call_all}[sys.argv[1]](json.load(sys.stdin)), out)
