"""Checks a page's Lua, its C, and the output that it shows."""

import os
import re
import subprocess

from page import SOURCE, Fault

C_HEADERS = "md25/md25.h md25/files.h math.h stdio.h stdlib.h string.h".split()


def complaint(command: list[str], source: str) -> str:
    """What a compiler says of some source that it refuses, or else nothing."""
    ran = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    return ran.stderr or "it failed" if ran.returncode else ""


def is_whole_rules(lua: str) -> bool:
    return re.search(r"^(return|local \w+ =) .*\.rules\s*[{(]", lua, re.M) is not None


def parse_lua(lua: str) -> None:
    """Takes statements, or fields of a table."""
    parser = ["luac5.4", "-p", "-"]
    if (said := complaint(parser, lua)) and complaint(parser, f"return {{ {lua} }}"):
        raise Fault(f"this Lua does not parse:\n{said}")


def missing_from(text: str, shown: str) -> str:
    """The first run of shown lines that the text lacks, or nothing. Any spacing equals any other.
    A line of ... skips lines, and ... within a line skips some of it."""
    def tidy(lines: str) -> str:
        return "".join(" ".join(line.split()) + "\n" for line in lines.splitlines() if line.strip())

    text, start = tidy(text), 0
    for run in re.split(r"^\.\.\.\n", tidy(shown), flags=re.M):
        pattern = ".*".join(re.escape(piece) for piece in re.split(r" ?\.\.\. ?", run))
        found = re.compile("^" + pattern, re.M).search(text, start)
        if not found:
            return run
        start = found.end()
    return ""


def compile_c(code: str, given: str | None) -> None:
    """Takes an excerpt of an example, a file, or the body of a function whose parameters are given."""
    examples = (SOURCE / "examples").glob("*.[ch]*")
    if any(not missing_from(path.read_text(encoding="utf-8"), code) for path in examples):
        return
    headers = "" if "#include" in code else "".join(f"#include <{name}>\n" for name in C_HEADERS)
    body = f"void excerpt({given}) {{\n#line 1\n{code}}}\n" if given else f"#line 1\n{code}"
    includes = [f"-I{folder}" for folder in SOURCE.glob("plugins/*/include")]
    flags = "-std=c11 -pedantic -Wall -Wno-unused -Werror -fsyntax-only -x c -".split()
    if said := complaint([os.environ.get("CC", "cc"), *includes, *flags], headers + body):
        raise Fault(f"this C is in no example, and does not compile:\n{said}")
