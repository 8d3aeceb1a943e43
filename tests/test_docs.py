"""Runs the manual's examples, a page at a time and in order, in a folder that holds a copy of examples/.

A `pycon` block is a doctest, and a `python` block a script. In a `console` block, each `$ command` must print the
lines after it (standard output, then standard error; `...` is anything), or if there are none must succeed.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_console(text):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command], capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL
        )
        printed = done.stdout + done.stderr
        if expected:
            assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
        else:
            assert done.returncode == 0, f"{command}\n{printed}"


def run_session(text, names):
    test = doctest.DocTestParser().get_doctest(text, {}, "example", None, 0)
    test.globs = names
    report = []
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append, clear_globs=False
    )
    assert result.attempted and not result.failed, "".join(report)


def run_script(text):
    Path("example.py").write_text(text, encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr


@each_page
def test_the_examples_work(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "console":
            run_console(text)
        elif language == "pycon":
            run_session(text, names)
        elif language == "python":
            run_script(text)
        else:
            assert language in ("sh", "text", "json"), "a block must say what it holds"


@each_page
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "module",
    [
        ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
        for path in sorted((ROOT / "src").rglob("*.py"))
        if ">>> " in path.read_text(encoding="utf-8")
    ],
)
def test_the_examples_in_docstrings_work(module):
    module = import_module(module)
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner(verbose=False)
    tests = finder.find(module)
    # These classes give the package as their home, and so would be passed over.
    if name := {"ratmaze.maze": "Maze", "ratmaze.router": "Router"}.get(module.__name__):
        tests += finder.find(getattr(module, name), module=False, globs=vars(module).copy())
    results = [runner.run(test) for test in tests]
    assert any(result.attempted for result in results)
    assert not any(result.failed for result in results)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"{page.relative_to(ROOT).as_posix()})" not in readme] == []
