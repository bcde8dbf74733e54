#!/usr/bin/python3 -B
"""Checks that the manual's links and anchors resolve, in a download too, and that its index is whole.

    tests/manual/links.py [SOURCE]
"""

import functools
import pathlib
import sys
import urllib.parse
from collections.abc import Iterator

from page import SOURCE, Page

# What a download holds of the source tree, and the pages whose readers have all of it.
SHIPPED = """docs examples scripts/anim plugins/md25/include plugins/files/include
    data/characters data/framegroups data/games data/layouts data/scenarios data/sounds
    README.md CHANGELOG.md LICENSE""".split()
FOR_DEVELOPERS = ("README.md", "CHANGELOG.md", "docs/architecture.md", "docs/development.md")

read_page = functools.cache(Page)


def local_links(page: pathlib.Path) -> Iterator[tuple[int, pathlib.Path, str]]:
    """Each link's line, file and anchor."""
    for line, link in read_page(page).links():
        url = urllib.parse.urlsplit(urllib.parse.unquote(link))
        if not url.scheme:
            yield line, (page.parent / url.path).resolve() if url.path else page, url.fragment


def faults(source: pathlib.Path) -> Iterator[str]:
    pages, index = sorted(source.glob("docs/*.md")), source / "docs/README.md"
    for page in sorted(source.glob("*.md")) + pages:
        name = page.relative_to(source).as_posix()
        for line, target, anchor in local_links(page):
            is_shipped = any(target.is_relative_to(source / place) for place in SHIPPED)
            if not target.exists():
                yield f"{name}:{line}: there is no {target}"
            elif anchor and (target.suffix != ".md" or anchor not in read_page(target).anchors()):
                yield f"{name}:{line}: {target.name} has no heading #{anchor}"
            elif not is_shipped and name not in FOR_DEVELOPERS:
                yield f"{name}:{line}: the downloads do not hold {target}"
    listed = {target for _, target, _ in local_links(index)} if index.exists() else set()
    for page in pages:
        if page != index and page not in listed:
            yield f"docs/README.md does not list {page.name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(pathlib.Path(sys.argv[1]).resolve() if sys.argv[1:] else SOURCE)) or None)
