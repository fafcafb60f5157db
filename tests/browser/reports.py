"""Opens each study's report in headless Chromium. Usage: reports.py FOLDER_OF_EXAMPLES"""

import csv
import io
import math
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from chromium import Browser

NAMES = ['<b>&"x', "</script>", "Cz", "Fp1", "O2", "T7"]
CLASSES = ["<b>rest", "move"]

# The pairs of texts in one figure that overlap, and the texts that leave their figure.
MISPLACED_TEXT = """[...document.querySelectorAll("svg")].flatMap(svg => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")]
        .filter(text => /rotate\\((-?0|-?90)\\)/.test(text.getAttribute("transform")))
        .map(text => [text.textContent, text.getBoundingClientRect()]);
    const shared = (a, b) => Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left),
                                      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
    return texts.flatMap(([words, box], i) => [
        ...texts.slice(0, i).filter(other => shared(box, other[1]) > 2).map(o => [words, o[0]]),
        ...shared(box, frame) < Math.min(box.width, box.height) - 1 ? [words] : []]);
})"""


def write_rows(file: Path, rows: list[list]) -> None:
    with file.open("w", newline="") as out:
        csv.writer(out).writerows(rows)


def write_data(folder: Path) -> None:
    noise = random.Random(1)
    write_rows(folder / "channels.csv", [["name"], *([name] for name in NAMES)])
    write_rows(folder / "samples.csv", [["label"], *([CLASSES[i % 2]] for i in range(10))])
    for i in range(10):
        rows = [
            [math.sin(t / (2 + c + i % 2)) + noise.gauss(0, 0.3) for c in range(len(NAMES))]
            for t in range(40)
        ]
        write_rows(folder / f"sam{i + 1}_eeg.csv", rows)


def check_downloads(browser: Browser) -> None:
    links = dict(browser.evaluate("[...document.links].map(a => [a.download, a.href])"))
    figures = browser.evaluate("document.querySelectorAll('svg').length")
    assert figures > 0
    for number in range(1, figures + 1):
        assert {f"figure-{number}.svg", f"figure-{number}.csv"} <= links.keys()
    for name, url in links.items():
        content = unquote(url.split(",", 1)[1], errors="strict")
        if name.endswith(".csv"):
            assert len({len(row) for row in csv.reader(io.StringIO(content))}) == 1, name
        else:
            ElementTree.fromstring(content)


def check_names(browser: Browser) -> None:
    words = browser.evaluate("[...document.querySelectorAll('text, li')].map(e => e.textContent)")
    assert set(NAMES[:2]) <= set(words), words


def check_control(browser: Browser, selector: str) -> None:
    picture = "document.querySelector('canvas').toDataURL()"
    before = browser.evaluate(picture)
    assert browser.evaluate(picture) == before
    browser.drag(selector, 0.5, 0.02)
    assert browser.evaluate(picture) != before, f"dragging {selector} changes nothing"


def check_report(browser: Browser, study: str, page: Path) -> None:
    browser.open(page)
    check_downloads(browser)
    assert browser.evaluate("document.querySelector('b')") is None
    assert not (misplaced := browser.evaluate(MISPLACED_TEXT)), misplaced
    if study in ("cluster", "classify", "connectivity"):
        check_names(browser)
    if study in ("cluster", "classify"):
        check_control(browser, "canvas")
        check_control(browser, ".threshold input")
    if study == "cluster":
        check_control(browser, ".time input")
    assert not browser.complaints(), browser.complaints()
    assert browser.requests() == [page.as_uri()], browser.requests()


def check_unwritable(examples: Path, folder: Path) -> None:
    """The report's path is judged even before the data are read."""
    page = folder / "absent" / "report.html"
    command = [examples / "cluster", folder / "no data", "--report", page]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode != 0 and f"{page} cannot be written" in done.stderr, done


def main(examples: Path, folder: Path) -> int:
    check_unwritable(examples, folder)
    program = shutil.which("chromium")
    if program is None:
        print("SKIPPED: needs chromium on PATH")
        return 77
    write_data(folder)
    studies = [
        ["cluster", folder],
        ["cluster", folder, "--preset", "thesis"],
        ["classify", folder],
        ["connectivity", folder],
        ["baselines", folder],
        ["ablate", folder, "--seeds", "1"],
        ["efcm_experiment"],
        ["tune", folder],
        ["personalise"],
        ["haxby"],
    ]
    with closing(Browser(program, folder / "profile")) as browser:
        for number, (study, *options) in enumerate(studies):
            print(study, *options, flush=True)
            page = folder / f"report-{number}.html"
            command = [examples / study, *options, "--report", page]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            check_report(browser, study, page)
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sys.exit(main(Path(sys.argv[1]), Path(scratch)))
