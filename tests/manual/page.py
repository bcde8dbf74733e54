"""Reads a page of the manual: its blocks and the comments that mark them, its links, its anchors."""

import collections
import dataclasses
import pathlib
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

SOURCE = pathlib.Path(__file__).resolve().parents[2]
MARKS = ("file", "append", "insert", "prints", "fails", "check", "given", "not run")
STEPS = ("needs", "copy")  # comments that have no block


class Fault(Exception):
    """Something that is wrong with a page."""


@dataclasses.dataclass
class Block:
    line: int
    language: str
    text: str
    marks: dict[str, str]


class Page:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path
        self.tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text(encoding="utf-8"))

    def blocks(self) -> Iterator[Block]:
        """Each fenced block. A comment that stands alone comes as a block with no text."""
        marks: dict[str, str] = {}
        for token in self.tokens:
            line = token.map[0] + 1 if token.map else 0
            if token.type == "code_block":
                raise Fault(f"{self.path}:{line}: a block is indented; fence it with ```")
            if token.type == "html_block" and token.content.lstrip().startswith("<!--"):
                name, value = self.mark(token, line)
                if name in STEPS:
                    yield Block(line, "", "", {name: value})
                else:
                    marks[name], marked = value, line
            elif token.type == "fence":
                yield Block(line, token.info.strip(), token.content, marks)
                marks = {}
            elif marks:
                break
        if marks:
            raise Fault(f"{self.path}:{marked}: no block follows this comment")

    def mark(self, comment: Token, line: int) -> tuple[str, str]:
        found = re.fullmatch(r"<!-- ([a-z ]+?)(?:: (.+))? -->", comment.content.strip(), re.S)
        name, value = found.groups("") if found else ("", "")
        if name not in MARKS + STEPS or bool(value) == (name in ("prints", "fails")):
            raise Fault(f"{self.path}:{line}: this comment is none that tests/manual/follow.py lists")
        return name, value

    def links(self) -> Iterator[tuple[int, str]]:
        """The target of each link and picture, with the line on which its paragraph or row starts."""
        line = 1
        for token in self.tokens:
            line = token.map[0] + 1 if token.map else line
            for child in token.children or []:
                if child.type in ("link_open", "image"):
                    yield line, str(child.attrGet("href") or child.attrGet("src"))

    def anchors(self) -> Iterator[str]:
        """The anchor that GitHub gives to each heading."""
        seen: collections.Counter[str] = collections.Counter()
        for opening, heading in zip(self.tokens, self.tokens[1:]):
            if opening.type == "heading_open":
                words = "".join(child.content for child in heading.children or [])
                anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
                yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
                seen[anchor] += 1
