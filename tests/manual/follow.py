#!/usr/bin/python3 -B
"""Follows a page of the manual from top to bottom, in an empty folder, as its reader would.

    tests/manual/follow.py docs/tutorial.md build/md25
    xvfb-run -a tests/manual/follow.py --display docs/tutorial.md wine unpacked/md25.exe

Every block is fenced, and is run, written to a file, checked or excused:

    ```sh      Each line must succeed, and report no error. A line for md25 must mean the same to cmd,
               PowerShell and sh: it may have "double quotes", and end in > FILE. Other lines go to sh.
               A window opens for a moment. A server runs on loopback until the page ends.
    ```lua     Whole rules must pass `md25 check`, with no warning about Lua. Those written to a file
               are checked before the next commands, with their mod, if any. Other Lua must parse.
    ```c       It must compile, or be an excerpt of a file in examples/, where ... skips lines.

Comments on the lines before a block say more:

    <!-- file: PATH -->               write the block to PATH
    <!-- append: PATH -->             add it to the end of PATH
    <!-- insert: PATH after TEXT -->  put it after the one line of PATH that holds TEXT
    <!-- prints -->                   the last command printed these lines, one after another. Spacing
                                      is free, and ... skips lines, or a part of one
    <!-- fails -->                    each command fails, as do any rules that were just written
    <!-- check: ARGUMENTS -->         more for `md25 check`, such as the model that these rules are for
    <!-- given: PARAMETERS -->        this C is the body of a function with these parameters
    <!-- not run: WHY -->             the block cannot run here

Two comments need no block. They take a name from the table in samples.py, or a stock file's path in the
download. Where this machine lacks a sample, the rest of the page is skipped.

    <!-- needs: NAME... -->           copy these into the folder
    <!-- copy: NAME to PATH -->       copy one under another name
"""

import argparse
import os
import pathlib
import re
import subprocess
import sys

from page import Block, Fault, Page
from samples import Absent, copy_sample
from snippets import compile_c, is_whole_rules, missing_from, parse_lua
from terminal import Terminal

SKIPPED = 77


class Reader:
    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.printed = ""  # by the last command
        self.unchecked: dict[pathlib.Path, Block] = {}  # rules written since then

    def follow(self, block: Block) -> None:
        if "not run" in block.marks:
            return
        if "needs" in block.marks:
            for name in block.marks["needs"].split():
                copy_sample(name, self.terminal.folder / name)
        elif "copy" in block.marks:
            name, _, copy = block.marks["copy"].partition(" to ")
            copy_sample(name, self.terminal.folder / copy)
        elif "prints" in block.marks:
            self.compare_output(block.text)
        elif path := self.write(block):
            self.check_code(block, path)
        elif block.language == "sh":
            self.run_commands(block)
        elif block.language in ("lua", "c"):
            self.check_code(block, None)
        else:
            raise Fault("this block is neither run nor excused: see tests/manual/follow.py")

    def compare_output(self, shown: str) -> None:
        if not shown.replace("...", "").strip():
            raise Fault("this block shows no output")
        if lines := missing_from(self.printed, shown):
            raise Fault(f"the last command did not print\n{lines}but\n{self.printed[:4000]}")

    def write(self, block: Block) -> pathlib.Path | None:
        """Makes the edit that a block is marked with, if any, and returns the file."""
        edit = next((name for name in ("file", "append", "insert") if name in block.marks), None)
        if not edit:
            return None
        name, _, after = block.marks[edit].partition(" after ")
        path = self.terminal.folder / name
        lines = [] if edit == "file" else path.read_text(encoding="utf-8").splitlines()
        places = [i + 1 for i, line in enumerate(lines) if after in line]
        if edit == "insert" and len(places) != 1:
            raise Fault(f"{len(places)} lines of {name} hold {after}")
        lines.insert(places[0] if edit == "insert" else len(lines), block.text.removesuffix("\n"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    def check_code(self, block: Block, path: pathlib.Path | None) -> None:
        code = path.read_text(encoding="utf-8") if path else block.text
        if block.language == "c":
            compile_c(code, block.marks.get("given"))
        elif block.language == "lua" and not is_whole_rules(code):
            parse_lua(code)
        elif block.language == "lua" and path:
            self.unchecked[path] = block
        elif block.language == "lua":
            path = self.terminal.folder / "shown.lua"
            path.write_text(code, encoding="utf-8")
            self.check_rules(path, block)
            path.unlink()

    def check_rules(self, path: pathlib.Path, block: Block) -> None:
        mod = next((folder for folder in path.parents if (folder / "md25-mod.txt").exists()), None)
        name = os.path.relpath(mod or path, self.terminal.folder)
        checked = self.terminal.md25(["check", name, *block.marks.get("check", "").split()])
        if checked.failed or re.search(r"\.lua(:\d+)?: warning: ", checked.printed):
            raise Fault(f"md25 check faults the rules of line {block.line}:\n{checked.printed}")

    def check_written_rules(self) -> None:
        while self.unchecked:
            self.check_rules(*self.unchecked.popitem())

    def run_commands(self, block: Block) -> None:
        should_fail = "fails" in block.marks
        if should_fail:
            self.unchecked.clear()
        self.check_written_rules()
        for line in block.text.replace("\\\n", "").splitlines():
            if line.strip() and not line.lstrip().startswith("#"):
                result = self.terminal.enter(line)
                self.printed = result.printed
                if result.failed != should_fail or result.status not in (0, 1, 2):
                    outcome = f"failed, with status {result.status}" if result.failed else "succeeded"
                    raise Fault(f"{line}\n{outcome}:\n{result.printed[-4000:]}")


def follow_page(page: Page, terminal: Terminal) -> None:
    reader = Reader(terminal)
    line = 1
    blocks = list(page.blocks())
    try:
        for block in blocks:
            line = block.line
            reader.follow(block)
        reader.check_written_rules()
    except (Fault, OSError, subprocess.TimeoutExpired) as fault:
        raise Fault(f"{page.path}:{line}: {fault}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--display", action="store_true", help="give every command $DISPLAY, not Xvfb")
    parser.add_argument("page", type=pathlib.Path)
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the command that starts md25")
    options = parser.parse_args()
    if not options.program:
        parser.error("name the command that starts md25")
    program = [os.path.abspath(word) if os.path.isfile(word) else word for word in options.program]
    try:
        with Terminal(program, own_screen=not options.display) as terminal:
            follow_page(Page(options.page), terminal)
    except Absent as absent:
        print(f"{options.page} is skipped: {absent}")
        return SKIPPED
    except Fault as fault:
        print(fault, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
