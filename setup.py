"""Compiles the engine where it can. pyproject.toml describes the rest of the distribution.

A module with a `.pxd` file beside it is compiled from its own Python source; the `.pxd` adds only C
types. Where compiling fails, the same source is installed and runs as Python. A `.pyx` module is a
shortcut that the Python code does without.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Errors import CompileError
from setuptools import Extension, setup

SOURCE = Path("shared")

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy, and `int` would mean an object.
    "infer_types": True,
    "auto_pickle": False,
    "binding": False,
    "cdivision": True,  # Nothing negative is ever divided.
}
# Cython's error handling makes a small method look too large to inline.
# Vectorising the generator's four words stalls each draw on the one before.
C_FLAGS = ["-O3", "-g0", "-finline-limit=1000", "-fno-tree-vectorize", "-fno-plt"]


def compiled_modules() -> list[Extension]:
    sources = [*SOURCE.rglob("*.pyx"), *(it.with_suffix(".py") for it in SOURCE.rglob("*.pxd"))]
    extensions = [
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [str(path)],
            extra_compile_args=[] if os.name == "nt" else C_FLAGS,
        )
        for path in sorted(sources)
    ]
    try:
        extensions = cythonize(
            extensions,
            include_path=[str(SOURCE)],
            build_dir="build",
            compiler_directives=DIRECTIVES,
        )
    except CompileError as error:
        print(f"Cython could not translate {error}; the engine will run as Python", file=sys.stderr)
        return []
    for extension in extensions:
        extension.optional = True  # Set afterwards, because cythonize drops it.
    return extensions


# A module compiled into an editable install would hide every later edit to its source.
is_wanted = {"bdist_wheel", "build", "build_ext"} & set(sys.argv)
setup(
    ext_modules=compiled_modules() if is_wanted else [],
    options={"build_ext": {"parallel": os.cpu_count()}},
)
