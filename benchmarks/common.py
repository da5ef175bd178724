"""What every benchmark needs: its data, the tuning split, a timer, and a table to print."""

import gzip
import json
import os
import time
import zlib
from pathlib import Path

import numpy as np


def data_file(name):
    """A file of the public data sets that docs/benchmarks.md lists."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    path = Path(os.environ.get("CLEW_BENCH_DATA", default)) / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Set CLEW_BENCH_DATA to the benchmark data's folder.")
    return path


def read_json_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def in_tuning_half(key):
    return zlib.crc32(key.encode()) % 2 == 0


def seconds_of(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def median_and_p95(seconds):
    """Two table cells, in milliseconds."""
    return [f"{1000 * value:.1f}" for value in np.percentile(seconds, [50, 95])]


def mean_and_error(values, digits):
    """One table cell, with one standard error."""
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):.{digits}f} ± {error:.{digits}f}"


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(str(cell) for cell in row) + " |")
    print()
