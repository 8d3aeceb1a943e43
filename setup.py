"""Compile the kernels: every module of the package that imports Cython."""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# RATMAZE_CHECKED=1 keeps every bounds check, for hunting faults.
CHECKED = os.environ.get("RATMAZE_CHECKED") == "1"
# One copy of Cython's memoryview support for all kernels: a quicker build, and a quicker import.
SHARED = "ratmaze._cython_support"
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]  # the same floats, compiled or not


class AllOrNothing(build_ext):
    """Without a working compiler, install the same files uncompiled.

    Kernels call each other at the C level, so a half-compiled package would not import.
    """

    def run(self):
        self.parallel = os.cpu_count()
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = self.distribution.ext_modules = []
            self.warn(f"ratmaze will run uncompiled, and slowly: {error}")


class PureIfUncompiled(bdist_wheel):
    """A wheel with nothing compiled is `py3-none-any`, so that it installs anywhere, as in Pyodide."""

    def run(self):
        self.run_command("build")  # only this tells whether the kernels compile
        self.root_is_pure = not self.distribution.has_ext_modules()
        super().run()


def kernels():
    for path in sorted(Path("src").rglob("*.py")):
        if re.search(r"^import cython$", path.read_text(encoding="utf-8"), re.MULTILINE):
            yield Extension(".".join(path.with_suffix("").parts[1:]), [str(path)], extra_compile_args=FLAGS)


setup(
    cmdclass={"build_ext": AllOrNothing, "bdist_wheel": PureIfUncompiled},
    ext_modules=cythonize(
        [Extension(SHARED, ["build/_cython_support.c"], extra_compile_args=FLAGS), *kernels()],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
)
