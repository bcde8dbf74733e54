#!/usr/bin/python3 -B
"""Unpacks the downloads in dist/ away from the checkout, and compares each with build/md25.

scripts/test-release runs this with a display and a Wine prefix. Arguments are unittest's.
"""

import html.parser
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest
import urllib.parse

from PIL import Image, ImageChops, ImageStat

SOURCE = pathlib.Path(__file__).resolve().parents[2]
BUILT = [os.environ.get("MD25_PROGRAM") or SOURCE / "build/md25"]
SYDNEY = pathlib.Path("/usr/share/assimp/models/MD2/sydney.md2")
TOUR = "data/scenarios/tour.txt"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


class Page(html.parser.HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.anchors, self.links = {""}, []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.anchors.update(value for name, value in attributes if name == "id")
        self.links += [value for name, value in attributes if name in ("href", "src")]


class Download:
    """What is asked of either download."""

    @classmethod
    def setUpClass(cls):
        version = output_of(*BUILT, "--version").split()[1]
        name = f"md25-{version}-{cls.system}"
        scratch = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        place = scratch / "my games ゲーム"
        place.mkdir()
        subprocess.run([*cls.unpack, SOURCE / "dist" / (name + cls.ending)], cwd=place, check=True)
        (cls.top,) = place.iterdir()
        cls.program = [*cls.launcher, cls.top / cls.executable]
        cls.files = [path for path in cls.top.rglob("*") if path.is_file()]

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" 作業")))

    def run_quietly(self, *command):
        """Runs a command that must print no warning, and returns its output."""
        ran = subprocess.run(command, cwd=self.folder, capture_output=True, timeout=300)
        self.assertEqual((ran.returncode, ran.stderr.decode()), (0, ""), command)
        return ran.stdout

    def assert_draws_alike(self, *arguments):
        pictures = []
        for program in (BUILT, self.program):
            self.run_quietly(*program, "render", *arguments, "--size", "240x240", "-o", "絵.png")
            pictures.append(Image.open(self.folder / "絵.png").convert("RGB"))
            (self.folder / "絵.png").unlink()
        self.assertGreater(min(ImageStat.Stat(pictures[0]).stddev), 5)
        self.assertLess(max(ImageStat.Stat(ImageChops.difference(*pictures)).rms), 1)

    def test_traces_as_the_build_does(self):
        for scenario in (TOUR, "data/scenarios/firefight.txt"):
            expected = self.run_quietly(*BUILT, "trace", "--input", SOURCE / scenario)
            self.assertGreater(expected.count(b"\n"), 1000)
            self.assertTrue(self.run_quietly(*self.program, "trace", "--input", scenario) == expected)

    def test_takes_no_folder_beside_it_for_a_build_folder(self):
        for name in ("game", "games"):
            (self.top / name).mkdir()
            self.addCleanup((self.top / name).rmdir)
        self.run_quietly(*self.program, "init", "mod")
        self.run_quietly(*self.program, "pack", "mod", "--for", "quake2", "-o", "packed")
        self.assertTrue(list(self.folder.glob("packed/game*")))

    def test_draws_and_labels_as_the_build_does(self):
        self.assert_draws_alike("--input", SOURCE / TOUR, "--at", "1,3")

    def test_reads_each_kind_of_picture(self):
        shutil.copy(SYDNEY, self.folder)
        skin = Image.open(SYDNEY.with_suffix(".bmp")).convert("RGB")
        for kind, ending in (("BMP", "bmp"), ("JPEG", "jpg"), ("PCX", "pcx"), ("PNG", "png"),
                             ("TGA", "tga"), ("WEBP", "png")):
            with self.subTest(kind):
                path = self.folder / f"sydney.{ending}"
                skin.save(path, kind)
                self.assert_draws_alike("sydney.md2")
                path.unlink()

    def test_plays_with_the_build_over_loopback(self):
        for server, client in ((self.program, BUILT), (BUILT, self.program)):
            with subprocess.Popen([*server, "serve", "--port", "0", "--seconds", "300"], text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as serving:
                try:
                    address = re.search(r"127\.0\.0\.1:\d+", serving.stdout.readline())[0]
                    seen = output_of(*client, "trace", "--connect", address, "--seconds", "1")
                finally:
                    serving.terminate()
            self.assertIn("legs", seen)

    def test_a_host_links_through_its_cmake_package(self):
        build = self.folder / "build"
        output_of("cmake", "-S", self.top / "examples", "-B", build, f"-DCMAKE_PREFIX_PATH={self.top}",
                  *self.cmake_arguments)
        output_of("cmake", "--build", build, "--target", "footsteps")
        for library in self.top.glob("lib/*.dll"):
            shutil.copy(library, build)
        host = (build / "footsteps").with_suffix(pathlib.Path(self.executable).suffix)
        shutil.copytree(self.top / "share/md25", self.folder / "game")
        self.assertIn(b"footstep", self.run_quietly(*self.launcher, host, "game"))

    def test_holds_its_wrappers_and_font(self):
        for name in (*self.own_files, "share/md25/fonts/DejaVuSans.ttf", "include/md25/md25.h"):
            self.assertIn(self.top / name, self.files)

    def test_names_no_folder_of_the_build(self):
        named = [path for path in self.files if bytes(SOURCE) + b"/" in path.read_bytes()]
        self.assertEqual(named, [])

    def test_needs_only_the_system_and_is_stripped(self):
        binaries = [path for path in self.files if path.read_bytes().startswith(self.magic)]
        self.assertGreaterEqual(len(binaries), 5)
        for path in binaries:
            with self.subTest(path.name):
                listing = output_of("objdump", "-p", "-t", path)
                self.assertIn("no symbols", listing)
                needed = re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", listing)
                self.assertTrue(needed)
                self.assertLessEqual({name.lower() for name in needed}, self.system_libraries)

    def test_has_a_licence_for_each_library_that_was_linked(self):
        libraries = SOURCE / "build-libraries" / self.system / "prefix/lib"
        bundled = {path.stem.lower().removeprefix("lib")
                   for path in [*libraries.glob("*.a"), *libraries.glob("pkgconfig/*.pc")]}
        self.assertIn("sdl2", bundled)
        licences = {path.stem.lower(): path for path in self.top.glob("licences/*.txt")}
        for name in bundled - {"cmocka"} | {"md25", "lua", "dejavu", *self.run_time}:
            self.assertIn("copyright", licences[name].read_text().lower(), name)

    def test_manual_has_no_broken_link(self):
        pages = {path: Page(path) for path in self.top.glob("manual/*.html")}
        self.assertGreater(len(pages), len(list(SOURCE.glob("docs/*.md"))))
        broken = []
        for path, page in pages.items():
            for url in map(urllib.parse.urlsplit, map(urllib.parse.unquote, page.links)):
                target = (path.parent / url.path).resolve() if url.path else path
                anchors = pages[target].anchors if target in pages else {""}
                if not url.scheme and not (target.exists() and url.fragment in anchors):
                    broken.append(f"{path.name}: {url.geturl()}")
        self.assertEqual(broken, [])

    def test_tutorial(self):
        follow = SOURCE / "tests/manual/follow.py"
        subprocess.run([follow, "--display", SOURCE / "docs/tutorial.md", *self.program], check=True,
                       env={**os.environ, "MD25_GAME": self.top / "share/md25"})


class Linux(Download, unittest.TestCase):
    system, ending, unpack = "linux", ".tar.gz", ["tar", "-xf"]
    launcher, executable, magic = [], "md25", b"\x7fELF"
    cmake_arguments = []
    own_files = ["lib/md25/quake2/game.so", "lib/md25/quake3/cgamex86_64.so"]
    run_time = ["gcc"]
    system_libraries = {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"}

    def test_needs_the_glibc_that_the_manual_names(self):
        binaries = [self.top / "md25", *self.top.glob("lib/**/*.so")]
        versions = re.findall(r"GLIBC_2\.(\d+)", output_of("objdump", "-p", *binaries))
        newest = f"glibc 2.{max(map(int, versions))}"
        self.assertTrue(newest in (SOURCE / "docs/installing.md").read_text(), newest)


class Windows(Download, unittest.TestCase):
    system, ending, unpack = "windows", ".zip", ["unzip", "-q"]
    launcher, executable, magic = ["wine"], "md25.exe", b"MZ"
    cmake_arguments = ["--toolchain", SOURCE / "cmake/windows-x86_64.cmake"]
    own_files = ["lib/md25.def", "lib/md25-files.def"] + [
        f"lib/md25/{name}{processor}.dll"
        for name in ("quake2/game", "quake3/cgame") for processor in ("x86", "x86_64")]
    run_time = ["gcc", "mingw-w64"]
    system_libraries = {f"{name}.dll" for name in (
        "advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "opengl32", "setupapi",
        "shell32", "shlwapi", "user32", "version", "winmm", "ws2_32")}

    def test_wrappers_run_in_stand_in_engines(self):
        subprocess.run([SOURCE / "tests/games/test_windows.py", self.top / "md25.exe"], check=True)


if __name__ == "__main__":
    unittest.main()
