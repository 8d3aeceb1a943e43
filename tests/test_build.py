"""The real setup.py, on a package of one small kernel, since the whole takes minutes to compile."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import ratmaze

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC and CFLAGS do not steer the compiler there")


def wheel(folder, **settings):
    """The tag in the name of the wheel that is built, its WHEEL file, and the package's files."""
    package = folder / "src" / "ratmaze"
    package.mkdir(parents=True)
    (package / "__init__.py").write_text('__version__ = "1"\n')
    (package / "small.py").write_text("import cython\n")
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    build = [sys.executable, "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')"]
    done = subprocess.run(build, cwd=folder, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    (path,) = (folder / "dist").iterdir()
    with ZipFile(path) as archive:
        files = sorted(name.removeprefix("ratmaze/") for name in archive.namelist() if ".dist-info/" not in name)
        return path.stem.removeprefix("ratmaze-1-"), archive.read("ratmaze-1.dist-info/WHEEL").decode(), files


@pytest.mark.parametrize("compiler", ["false", "no-such-compiler"])
def test_without_a_compiler_the_wheel_is_for_any_platform(tmp_path, compiler):
    tag, about, files = wheel(tmp_path, CC=compiler)
    assert (tag, files) == ("py3-none-any", ["__init__.py", "small.py"])
    assert "Root-Is-Purelib: true" in about and "Tag: py3-none-any" in about


@pytest.mark.skipif(not ratmaze.COMPILED, reason="there may be no compiler")
def test_with_a_compiler_the_wheel_is_for_this_platform(tmp_path):
    tag, about, files = wheel(tmp_path)
    assert tag.startswith("cp3") and "Root-Is-Purelib: false" in about
    assert [name.partition(".")[0] for name in files if name.endswith(".so")] == ["_cython_support", "small"]
