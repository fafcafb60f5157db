#!/usr/bin/env python3
"""Time a workload of `./run bench engine FOLDER` in Brian2's C++ standalone mode.

usage: brian2_cube.py WORKLOAD_DIR

An input's spike reaches Brian2's neurons a step later, so the inputs run one step early.
"""

import sys
import tempfile
from pathlib import Path

import brian2
import numpy as np

STEP = 1 * brian2.ms
CHARGE = "v = int(rest <= 0) * clip(v * 0.96875 + current, 0, inf); current = 0; rest -= 1"
FADE = "trace *= 0.875"
DEPRESS = "w = clip(w - trace_post, -2, inf)"
DEPRESS_EARLY = "w = clip(w - trace_post * 0.875, -2, inf)"
POTENTIATE = "w = clip(w + trace_pre, -inf, 2)"


def simulate(folder: Path, learns: bool, build: str) -> tuple[float, int]:
    """The seconds that the run takes, without compiling or wiring, and its spikes."""

    def table(name: str) -> np.ndarray:
        return np.loadtxt(folder / f"{name}.csv", delimiter=",", ndmin=2)

    def learning(statements: str) -> str:
        return f"\n{statements}" if learns else ""

    brian2.device.reinit()
    brian2.set_device("cpp_standalone", directory=build)
    brian2.prefs.core.default_float_dtype = np.float32
    brian2.defaultclock.dt = STEP
    lines = table("spikes")
    sites = table("inputs")[:, 0].astype(int)
    sample = table("shape")[0, 1] * STEP

    cube = brian2.NeuronGroup(
        len(table("neurons")),
        "v : 1\ncurrent : 1\nrest : integer\ntrace : 1",
        threshold="v >= 0.5",
        reset="v = 0; rest = 6; trace = 0.001",
    )
    cube.run_regularly(CHARGE + learning(FADE), when="groups")
    cube.run_regularly("v = 0; current = 0; rest = 0; trace = 0", dt=sample, when="end")
    inputs = brian2.NeuronGroup(
        len(sites),
        "amplitude : 1\ntrace : 1",
        threshold="amplitude != 0",
        reset="trace = 0.001 / 0.875",
        namespace={"line": brian2.TimedArray(lines, dt=STEP)},
    )
    inputs.run_regularly("amplitude = line(t, i)" + learning(FADE), when="groups")
    inputs.run_regularly("trace *= int(amplitude != 0)", dt=sample, when="end")

    source, target, weight = table("synapses").T
    sent = np.isin(source, sites)
    number = np.arange(len(cube))
    number[sites] = np.arange(len(sites))
    network = brian2.Network(cube, inputs, counter := brian2.SpikeMonitor(cube, record=False))
    for group, chosen, action, when in [
        (cube, ~sent, learning(DEPRESS) + "\ncurrent_post += w", "synapses"),
        (inputs, sent, "current_post += w * amplitude_pre" + learning(DEPRESS_EARLY), "end"),
    ]:
        synapses = brian2.Synapses(
            group, cube, "w : 1", on_pre=action, on_post=POTENTIATE if learns else None
        )
        synapses.connect(i=number[source[chosen].astype(int)], j=target[chosen].astype(int))
        synapses.w = weight[chosen]
        synapses.pre.when = when
        synapses.pre.order = 9  # after potentiation, and after the end of a sample
        network.add(synapses)

    network.run((len(lines) + 1) * STEP, namespace={})
    seconds = []
    for _ in range(5):
        brian2.device.run(directory=build, with_output=False)
        seconds.append(brian2.device._last_run_time)
    return min(seconds), int(counter.num_spikes)


def main() -> None:
    for name, learns in [("recall", False), ("train", True)]:
        with tempfile.TemporaryDirectory() as build:
            seconds, spikes = simulate(Path(sys.argv[1]), learns, build)
        print(f"{name} seconds {seconds:.6f} spikes {spikes}")


if __name__ == "__main__":
    main()
