"""The manual's tests pass a good page, and fail each kind of bad one at its line.

    /usr/bin/python3 -B tests/manual/test_runner.py build/md25
"""

import os
import pathlib
import subprocess
import sys
import tempfile
import unittest

import links
from follow import follow_page
from page import Fault, Page
from terminal import Terminal

PROGRAM = os.path.abspath(sys.argv.pop(1))
RULES = 'local md25 = require "md25"\nreturn md25.rules { update = function(rig) %s end }'


def block(language, text, mark=None):
    return (f"<!-- {mark} -->\n" if mark else "") + f"```{language}\n{text}\n```\n"


NUMBERS = block("sh", "seq 4")
GOOD = [
    block("text", "0 forward=300\n# here", "file: a b/ラン.txt"),
    block("text", "0.5 forward=0", "append: a b/ラン.txt"),
    block("text", "0.2 nonsense=1", "insert: a b/ラン.txt after # here"),
    block("sh", 'md25 trace --input "a b/ラン.txt" --changes > out.tsv'),
    block("text", "a b/ラン.txt:3: warning: ...", "prints"),
    block("sh", 'cd "a b"\ncut -f 1-3 ../out.tsv'),
    block("text", "time  part  scene\n0.000000 ... run\n...\n0.5... legs stand", "prints"),
    block("sh", "md25 scenes absent.md2", "fails"),
    block("sh", "md25 serve --bots 1\nmd25 trace --connect 127.0.0.1:27925 --seconds 0.1"),
    block("lua", RULES % 'rig.legs:play("run")'),
    block("lua", "input = { up = 0 },"),
    block("c", "md25_world_step(world, 0);", "given: md25_world *world"),
    block("c", "md25_world_destroy(world);\n...\nmd25_files_destroy(files);"),
    block("sh", "false", "not run: it would fail"),
    "<!-- copy: share/md25/data/scenarios/tour.txt to new/mine.txt -->\n",
    block("sh", "grep -q forward new/mine.txt"),
    block("sh", "md25 init mod\nmd25 mod --size 64x64"),
]
BAD = [  # a page, the line to blame, and what is said
    ("Words.\n\n    md25 trace\n", 3, "indented"),
    (block("text", "md25 trace"), 1, "neither run nor excused"),
    (block("sh", "false", "not run"), 1, "this comment is none"),
    (block("sh", "true", "flie: x"), 1, "this comment is none"),
    ("<!-- fails -->\nWords.\n" + block("sh", "false"), 1, "no block follows"),
    (block("sh", "md25 trace --nonsense\ntrue"), 1, "failed, with status 2"),
    (block("sh", "md25 --version", "fails"), 2, "succeeded"),
    (block("sh", "absent-program", "fails"), 2, "status 127"),
    (block("sh", "md25 trace | head"), 1, "differ over the |"),
    (block("sh", "md25 init 'a b'"), 1, "differ over the '"),
    (block("sh", "md25 serve --rules absent.lua"), 1, "failed, with status 1"),
    (block("sh", "md25 trace --connect 127.0.0.1:27925"), 1, "no server that this page"),
    (NUMBERS + block("text", "1\n3", "prints"), 5, "did not print"),
    (NUMBERS + block("text", "3\n...\n1", "prints"), 5, "did not print"),
    (NUMBERS + block("text", "...", "prints"), 5, "shows no output"),
    (block("text", "x", "append: absent.txt"), 2, "absent.txt"),
    (block("text", "x\nx", "file: a") + block("text", "y", "insert: a after x"), 7, "2 lines of a"),
    (block("lua", "if x then"), 1, "does not parse"),
    (block("lua", RULES % "rig.lgs:play('run')"), 1, "md25 check faults"),
    (block("lua", RULES % "if rig.legs.frame == 'run' then return end", "file: a.lua"), 2, "warning"),
    (block("c", "md25_world_step(world);", "given: md25_world *world"), 2, "does not compile"),
    ("<!-- needs: unheard-of.md2 -->\n", 1, "samples.py has no"),
    (block("text", RULES % "rig.lgs:play('run')", "file: a.lua")
     + block("sh", "md25 view --rules a.lua --size 64x64"), 6, "a.lua:2: error"),
]


class Runner(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def status_of(self, text, **environment):
        command = [pathlib.Path(__file__).with_name("follow.py"), self.write("page.md", text), PROGRAM]
        return subprocess.run(command, env={**os.environ, **environment}).returncode

    def test_the_status_tells_a_good_page_from_a_bad_or_skipped_one(self):
        self.assertEqual(self.status_of("\n".join(GOOD)), 0)
        self.assertEqual(self.status_of(block("sh", "false")), 1)
        self.assertEqual(self.status_of("<!-- needs: sydney.md2 -->", MD25_ASSIMP=str(self.folder)), 77)

    def test_a_bad_page_fails_at_its_line(self):
        for text, line, message in BAD:
            with self.subTest(text), Terminal([PROGRAM], own_screen=True) as terminal:
                with self.assertRaises(Fault) as caught:
                    follow_page(Page(self.write("page.md", text)), terminal)
                self.assertIn(f"page.md:{line}: ", str(caught.exception))
                self.assertIn(message, str(caught.exception))

    def test_an_error_fails_a_command_that_carries_on(self):
        with Terminal(["sh", "-c", "echo 'a.lua:1: error: no' >&2"], own_screen=True) as terminal:
            self.assertTrue(terminal.enter("md25 trace").failed)

    def test_bad_links_are_named(self):
        self.write("tests/x.c", "")
        self.write("docs/README.md", "[a](a.md#the-md25-program-1) [b](b.md)\n\n![](gone.png)")
        self.write("docs/a.md", "# The `md25` program\n# The md2.5 program\n[x](../tests/x.c)")
        self.write("docs/b.md", "# B\n\n| x |\n|---|\n| [here](#b) [gone](a.md#b) |")
        self.write("docs/c.md", "`[not a link](gone.md)`")
        self.assertEqual(list(links.faults(self.folder)), [
            f"docs/README.md:3: there is no {self.folder}/docs/gone.png",
            f"docs/a.md:3: the downloads do not hold {self.folder}/tests/x.c",
            "docs/b.md:5: a.md has no heading #b",
            "docs/README.md does not list c.md"])


unittest.main()
