#!/usr/bin/env python3
"""Ranks the microbenchmarks against their peers or limits, as a Markdown table.

usage: ./run bench --benchmark_min_time=0.05 --benchmark_out=micro.json
       OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 benchmarks/peers.py micro.json

It needs NumPy, SciPy, scikit-learn, pandas, MNE and Matplotlib, and reads the files that the
benchmarks left beside their program.
"""

import json
import sys
import timeit
import warnings
from collections import defaultdict
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

import numpy as np
from peer_jobs import Job, peers_of

# The counters, and the bytes that an item of each takes.
BYTES = {"values": 4, "events": 4, "spikes": 4, "bytes": 1, "edges": 8, "rows": 16}
BYTES |= {"synapses": 12, "neurons": 12, "channels": 12, "samples": 4 * 26 * 75}

# Other pages of the manual compare these.
ELSEWHERE = {"cube/lif", "cube/stdp", "analysis/cluster", "connectivity/granger"}
ELSEWHERE |= {f"io/read_{kind}" for kind in ("numbers", "edf", "nifti", "snirf", "eeglab")}

# Operations that are made of others: how many times which, if nothing were shared.
PARTS = {
    "model/default.cross_validate": (5, "model/default.fit"),
    "model/thesis.cross_validate": (5, "model/thesis.fit"),
    "model/default.fit": (1, "model/default.predict"),
    "model/thesis.fit": (2, "model/thesis.predict"),
    "model/default.stream": (1, "model/default.predict"),
    "model/thesis.stream": (1, "model/thesis.predict"),
    "model/ablate": (2, "model/default.cross_validate"),
    "model/permutation_test": (4, "model/thesis.cross_validate"),
    "model/by_clusters": (1, "model/default.fit"),
    "analysis/cluster_over_time": (30, "analysis/cluster"),
    "analysis/stability": (3, "analysis/train"),
    "analysis/train_by_class": (10, "analysis/train"),
    "analysis/compare": (1, "analysis/train"),
    "analysis/train": (1, "analysis/recall"),
}
for name in ("cluster_signals", "rank_channels", "interactions_of"):
    PARTS[f"analysis/{name}"] = (1, "analysis/recall")
for name in ("grid", "random", "genetic", "quantum"):
    PARTS[f"model/tune.{name}"] = (12, "model/thesis.fit")
for name in ("knn", "wknn", "wwknn", "dwwknn"):
    PARTS[f"personalised/{name}"] = (1, "personalised/global_fit")
for name, runs in {"efcm": 40, "fcm": 40, "glm": 100, "instantaneous": 200}.items():
    PARTS[f"connectivity/{name}.significance"] = (runs, f"connectivity/{name}")
for name in ("granger", "granger_pairwise"):
    PARTS[f"connectivity/{name}.significance"] = (40, f"connectivity/{name}")
KINDS = ("peer", "parts", "limit")


@dataclass
class Timing:
    seconds: float
    unit: str
    items: float


def best_seconds(job: Job) -> float:
    first = timeit.timeit(job, number=1)
    calls = max(1, int(0.005 / first))
    return min(first, min(timeit.repeat(job, number=calls, repeat=1 if first > 0.3 else 5)) / calls)


def read(report: dict) -> dict[str, dict[int, Timing]]:
    """The best of each benchmark's repetitions."""
    timings: dict[str, dict[int, Timing]] = defaultdict(dict)
    runs = [run for run in report["benchmarks"] if run["run_type"] == "iteration"]
    if failed := [run["name"] for run in runs if run.get("error_occurred")]:
        sys.exit(f"these benchmarks failed: {', '.join(failed)}")
    for run in sorted(runs, key=itemgetter("real_time"), reverse=True):
        name, size = run["name"].rsplit("/", 1)
        unit = next(key for key in BYTES if key in run)
        items = run[unit] * run["cpu_time"] / 1e6
        timings[name][int(size)] = Timing(run["real_time"] / 1e6, unit, items)
    return timings


def rival(name: str, size: int, ours: dict[str, dict[int, Timing]], files: Path) -> tuple:
    """Its kind, its name and its seconds."""
    family, operation = name.split("/")
    if operation in (peers := peers_of(family, size, files)):
        title, job = peers[operation]
        return "limit" if title.startswith("limit") else "peer", title, best_seconds(job)
    if name in PARTS and PARTS[name][1] in ours:
        count, part = PARTS[name]
        return "parts", f"parts: {count} `{part.split('/')[1]}`", count * ours[part][size].seconds
    own = ours[name][size]
    source = np.ones(round(own.items * BYTES[own.unit]), np.uint8)
    return "limit", "limit: a copy", best_seconds(source.copy)


def short(value: float) -> str:
    if value < 1:
        return np.format_float_positional(value, 2, fractional=False, trim="-")
    scale = int(np.clip(np.log10(value) // 3, 0, 3))
    return f"{float(f'{value / 1000**scale:.2g}'):g}{['', 'k', 'M', 'G'][scale]}"


def main(report: dict) -> None:
    ours = read(report)
    files = Path(report["context"]["executable"]).parent / "files"
    rows = []
    for name in sorted(ours.keys() - ELSEWHERE):
        sizes = sorted(ours[name])
        own = [ours[name][size] for size in sizes]
        kinds, titles, seconds = zip(*(rival(name, n, ours, files) for n in sizes), strict=True)
        ratios = [theirs / each.seconds for theirs, each in zip(seconds, own, strict=True)]
        cells = [
            f"`{name}`",
            ", ".join(map(str, sizes)),
            ", ".join(short(each.items / each.seconds) for each in own) + f" {own[0].unit}",
            titles[0],
            ", ".join(map(short, ratios)),
        ]
        rows.append((KINDS.index(kinds[0]), min(ratios), " | ".join(cells)))
    print("| Operation | Sizes | Per second | Against | Ratios |\n|---|---|---|---|---|")
    for *_, row in sorted(rows):
        print(f"| {row} |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    main(json.loads(Path(sys.argv[1]).read_text()))
