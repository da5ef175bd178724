"""Kernels are loaded without numba's compiler, so none may need what only that brings."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy import sparse

import clew
from clew.analytics.pagerank import Walk, push
from clew.api.demo import example_questions

KERNEL = re.compile(r"^@(?:fastmath_)?kernel\ndef (\w+)", re.MULTILINE)
# Each in a process of its own, since one may import what the next needs.
LOAD_EACH = """
import os, sys
from importlib import import_module

for module, name in (argument.split(":") for argument in sys.argv[1:]):
    kernel = getattr(import_module(module), name)
    if os.fork() == 0:
        for signature, _, _ in kernel._cache._cache_file._load_index():
            kernel.compile(signature)
        print(name, bool(kernel.stats.cache_hits), bool(kernel.stats.cache_misses), flush=True)
        os._exit(0)
    os.wait()
"""


def kernels():
    package = Path(clew.__file__).parent
    for path in sorted(package.rglob("*.py")):
        module = ".".join(path.relative_to(package.parent).with_suffix("").parts)
        yield from ((module, name) for name in KERNEL.findall(path.read_text(encoding="utf-8")))


def test_each_compiled_kernel_loads_in_a_new_process(samples):
    questions = example_questions()
    for topics in questions["chains"]:
        samples.chains(*topics)
    samples.chains("Quinine", "Mosquito", sources="remedies")
    samples.chains("Isaac Newton", "Paris", sources="people")
    push(Walk(sparse.csr_array(np.ones((2, 2)))), {0: 1})
    samples.ask(*questions["ask"][0])
    samples.related("Quinine")
    samples.relatedness("Coffee", "Tea")
    samples.overview()
    named = [f"{module}:{name}" for module, name in kernels()]
    run = subprocess.run([sys.executable, "-c", LOAD_EACH, *named], capture_output=True, text=True)
    assert run.stdout.splitlines() == [f"{name} True False" for _, name in kernels()], run.stderr
