#!/usr/bin/env python3
"""The peer of nifti.cpp.

usage: nifti.py FOLDER        writes bold.nii, bold.nii.gz and mask.nii.gz: a whole-brain run
       nifti.py IMAGE MASK    times nibabel, reading the image whole and a volume at a time
"""

import sys
import timeit
from functools import partial
from pathlib import Path

import nibabel as nib
import numpy as np

SHAPE = (97, 115, 97)
VOLUMES = 300


def write(folder: Path) -> None:
    random = np.random.default_rng(0)
    i, j, k = np.indices(SHAPE)
    mask = ((i - 48) / 35) ** 2 + ((j - 57) / 44) ** 2 + ((k - 48) / 36) ** 2 < 1
    level = random.integers(500, 1500, mask.sum())
    bold = np.zeros((*SHAPE, VOLUMES), np.int16, order="F")
    for t in range(VOLUMES):
        bold[..., t][mask] = level + random.integers(-30, 30, level.size)
    affine = np.diag([2.0, 2, 2, 1])
    folder.mkdir(parents=True, exist_ok=True)
    nib.save(nib.Nifti1Image(mask.astype(np.uint8), affine), folder / "mask.nii.gz")
    for name in ("bold.nii", "bold.nii.gz"):
        nib.save(nib.Nifti1Image(bold, affine), folder / name)


def whole(image: str, voxels: np.ndarray) -> np.ndarray:
    stored = np.asanyarray(nib.load(image).dataobj)
    inside: np.ndarray = stored.T.reshape(stored.shape[3], -1).take(voxels, axis=1)
    return inside.astype(np.float32)


def by_volume(image: str, voxels: np.ndarray) -> np.ndarray:
    stored = nib.load(image, keep_file_open=True).dataobj
    inside = np.empty((stored.shape[3], voxels.size), np.float32)
    for t, row in enumerate(inside):
        row[:] = stored[..., t].ravel(order="F").take(voxels)
    return inside


def compare(image: str, mask: str) -> None:
    voxels = np.flatnonzero(nib.load(mask).get_fdata().ravel(order="F"))
    for read in (whole, by_volume):
        times = timeit.repeat(partial(read, image, voxels), number=1, repeat=3)
        print(f"{read.__name__} seconds {min(times):.3f}")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        write(Path(sys.argv[1]))
    elif len(sys.argv) == 3:
        compare(*sys.argv[1:])
    else:
        sys.exit(__doc__)
