"""What other libraries do for each family of microbenchmarks, at the same sizes. See peers.py."""

import io
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import mne
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy import linalg, signal, spatial
from scipy.io import loadmat
from sklearn import dummy, linear_model, metrics, neighbors, neural_network, svm

Job = Callable[[], object]
Peers = dict[str, tuple[str, Job]]
RANDOM = np.random.default_rng(1)


def noise(*shape: int) -> np.ndarray:
    return RANDOM.uniform(-1, 1, shape).astype(np.float32)


def signals(channels: int, steps: int, _: Path) -> Peers:
    x = noise(channels, steps) + 10
    band = partial(signal.butter, 4, (1, 40), "bandpass", fs=250, output="sos")
    notch = partial(signal.iirnotch, 50, 30, 250)
    starts = range(200, steps - 500, 250)
    trials = np.stack([x[:, t : t + 251] for t in starts])

    def scaled() -> np.ndarray:
        level = signal.detrend(x)
        return np.asarray(level / level.std(axis=1, keepdims=True))

    def coupling() -> np.ndarray:
        pulse = signal.sosfiltfilt(signal.butter(2, (0.7, 1.5), "band", fs=250, output="sos"), x)
        return np.array([np.corrcoef(pair)[0, 1] for pair in pulse.reshape(-1, 2, steps)])

    def yule_walker() -> object:
        y = x[0].astype(float) - x[0].mean()
        lagged = np.array([y[k:] @ y[: steps - k] for k in range(9)])
        return linalg.solve_toeplitz(lagged[:-1], lagged[1:])

    return {
        "zero_phase": ("SciPy `sosfiltfilt`", lambda: signal.sosfiltfilt(band(), x)),
        "notch": ("SciPy `filtfilt`", lambda: signal.filtfilt(*notch(), x)),
        "causal": ("SciPy `sosfilt`", lambda: signal.sosfilt(band(), x)),
        "resample": (
            "SciPy `resample_poly`",
            lambda: signal.resample_poly(x, 2, 5, axis=1, padtype="edge"),
        ),
        "downsample": ("SciPy `decimate`", lambda: signal.decimate(x, 4, ftype="fir")),
        "detrend": ("SciPy `detrend`", lambda: signal.detrend(x)),
        "detrend_and_scale": ("SciPy `detrend`", scaled),
        "scalp_coupling": ("SciPy `sosfiltfilt`", coupling),
        "yule_walker": ("SciPy `solve_toeplitz`", yule_walker),
        "average_reference": ("NumPy", lambda: x - x.mean(axis=0)),
        "rereference": ("NumPy", lambda: x - x[0]),
        "drop_channels": ("NumPy", lambda: np.delete(x, 0, axis=0)),
        "drop_bad_channels": ("NumPy", lambda: x[np.isfinite(x).all(1) & (np.ptp(x, 1) > 0)]),
        "drop_bad_pairs": ("NumPy", lambda: x[(x.min(1) > 0) & (x.mean(1) > 2 * x.std(1))]),
        "optical_density": ("NumPy", lambda: -np.log(x / x.mean(axis=1, keepdims=True))),
        "haemoglobin": ("NumPy", lambda: noise(32, 2, 2) @ x.reshape(32, 2, steps)),
        "cut": ("NumPy", lambda: np.stack([x[:, t : t + 251] for t in starts])),
        "subtract_baseline": ("NumPy", lambda: trials - trials[..., :51].mean(2, keepdims=True)),
        "evoked": ("NumPy", lambda: trials.mean(axis=0)),
    }


def encoders(steps: int, _: Path) -> Peers:
    x = noise(60, 26, steps)

    def thresholds() -> object:
        change = np.abs(np.diff(x))
        return change.mean(axis=(0, 2)) + change.std(axis=(0, 2)) / 2

    def spikes() -> np.ndarray:
        change = np.diff(x[0])
        return np.asarray((change > 0.5).view(np.int8) - (change < -0.5).view(np.int8))

    trains = spikes()
    return {
        "tbr.fit": ("NumPy", thresholds),
        "tbr.encode": ("NumPy", spikes),
        "tbr.decode": ("NumPy", lambda: np.cumsum(trains * np.float32(0.5), axis=1)),
    }


def baselines(samples: int, files: Path) -> Peers:
    x, y = np.load(files / f"eeg{samples}.npy"), np.load(files / f"labels{samples}.npy").ravel()

    def features() -> np.ndarray:
        means = x.reshape(samples, -1, 15).mean(axis=2, dtype=float)
        return np.asarray((means - means.mean(axis=0)) / means.std(axis=0))

    steps = {"max_iter": 500, "n_iter_no_change": 500, "batch_size": samples, "shuffle": False}
    models = {
        "majority": dummy.DummyClassifier(),
        "mlr": linear_model.RidgeClassifier(1e-6),
        "mlp": neural_network.MLPClassifier((14,), "tanh", solver="sgd", **steps),
        "knn": neighbors.KNeighborsClassifier(3, weights="distance"),
        "svm_linear": svm.SVC(kernel="linear"),
        "svm_polynomial": svm.SVC(kernel="poly", gamma="auto", coef0=1),
        "svm_rbf": svm.SVC(gamma="auto"),
    }

    def fit(name: str) -> None:
        models[name].fit(features(), y)

    def predict(name: str) -> None:
        models[name].predict(features())

    jobs: Peers = {}
    for name in models:
        fit(name)
        jobs[f"{name}.fit"] = ("scikit-learn", partial(fit, name))
        jobs[f"{name}.predict"] = ("scikit-learn", partial(predict, name))
    return jobs


def readouts(samples: int, files: Path) -> Peers:
    rates, ranks = (np.load(files / f"{name}{samples}.npy").T.copy() for name in ("ridge", "desnn"))
    y = np.arange(samples) % 3
    ridge = linear_model.RidgeClassifierCV(np.logspace(-3, 3, 10))
    weights, squares = noise(3, rates.shape[1]), (ranks**2).sum(axis=1)
    return {
        "ridge.fit": ("scikit-learn", lambda: ridge.fit(rates, y)),
        "ridge.score": ("NumPy", lambda: (weights @ rates[0]).argmax()),
        "desnn.score": ("NumPy", lambda: np.argpartition(squares - 2 * (ranks @ ranks[0]), 3)),
    }


def connectivity(channels: int, _: Path) -> Peers:
    lagged = noise(32 * channels, 4 * channels).astype(float)
    weights = noise(channels, channels).astype(float)

    def products(lags: int) -> tuple[str, Job]:
        x = lagged[:, : (lags + 1) * channels].copy()
        return "limit: the lagged products by BLAS", lambda: x.T @ x

    past, by_lag = lagged[:, channels:].copy(), np.tile(weights, (3, 1))
    lags = {"efcm": 3, "fcm": 1, "granger_pairwise": 3, "glm": 1, "instantaneous": 0}
    return {name: products(count) for name, count in lags.items()} | {
        "predict": ("NumPy", lambda: past @ by_lag),
        "above_percentile": ("NumPy", lambda: weights * (weights > np.percentile(weights, 90))),
        "auroc": (
            "scikit-learn",
            lambda: metrics.roc_auc_score(weights.T.ravel() > 0, weights.ravel()),
        ),
    }


def spaces(neurons: int, _: Path) -> Peers:
    at = 10.0 * np.indices([round(neurons ** (1 / 3))] * 3).reshape(3, -1).T
    tree, turn = partial(spatial.KDTree, at), noise(3, 3).astype(float)
    return {
        "small_world": (
            "SciPy `query_pairs`",
            lambda: tree().query_pairs(25, output_type="ndarray"),
        ),
        "place.coordinates": ("SciPy `KDTree`", lambda: tree().query(at[::20])),
        "grid_step": ("SciPy `KDTree`", lambda: np.median(tree().query(at, 2)[0][:, 1])),
        "distinct": ("NumPy", lambda: np.unique(at, axis=0)),
        "mni_to_talairach": ("NumPy", lambda: at @ turn + turn[0]),
    }


def plots(side: int, _: Path) -> Peers:
    x = noise(side, side)

    def drawn(method: str, *data: object) -> tuple[str, Job]:
        def job() -> None:
            figure = Figure()
            getattr(figure.add_subplot(), method)(*data)
            figure.savefig(io.BytesIO(), format="svg")

        return f"Matplotlib `{method}`", job

    return dict.fromkeys(("heat_map", "confusion_matrix", "voxel_map"), drawn("imshow", x)) | {
        "curves": drawn("plot", x[:, :64]),
        "signal_with_spikes": drawn("plot", x[:, :4]),
        "spike_raster": drawn("spy", np.abs(x) > 0.83),
        "bars": drawn("barh", range(32), x[0, :32]),
        "ablation_intervals": drawn("errorbar", x[0, :100], x[1, :100], 0.1),
    }


def stored(steps: int, files: Path) -> Peers:
    x, stem = noise(64, steps) * 100, str(files / str(steps))

    def table(ending: str, **options: object) -> tuple[str, Job]:
        return "pandas", lambda: pd.read_csv(stem + ending, **options)

    def folder() -> object:
        return [np.loadtxt(f, "f", delimiter=",") for f in Path(stem + "-samples").iterdir()]

    vision = partial(mne.io.read_raw_brainvision, stem + ".vhdr", preload=True, verbose="error")
    return {
        "read_brainvision": ("MNE", vision),
        "read_dataset": ("NumPy `loadtxt`", folder),
        "read_npy": ("NumPy", lambda: np.load(stem + ".npy")),
        "write_npy": ("NumPy", lambda: np.save(stem + "-peer.npy", x)),
        "write_csv": ("NumPy `savetxt`", lambda: np.savetxt(stem + "-peer.csv", x, "%.17g", ",")),
        "read_homer": ("SciPy `loadmat`", lambda: loadmat(stem + ".nirs")),
        "read_starplus": ("SciPy `loadmat`", lambda: loadmat(stem + ".mat")),
        "read_points": table(".xyz", header=None),
        "read_events": table(".tsv", sep="\t"),
        "read_region_names": table(".lut", sep=" ", header=None),
        "read_volume_labels": table(".txt", sep=" ", header=None),
    }


FAMILIES: dict[str, Callable[[int, Path], Peers]] = {
    "signal": partial(signals, 64),
    "channel": partial(signals, 1),
    "encoder": encoders,
    "baseline": baselines,
    "readout": readouts,
    "connectivity": connectivity,
    "space": spaces,
    "plot": plots,
    "io": stored,
}


@cache
def peers_of(family: str, size: int, files: Path) -> Peers:
    return FAMILIES[family](size, files) if family in FAMILIES else {}
