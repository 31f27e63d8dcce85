"""Time the explorer in Chromium on 20,000 Stack Overflow titles.

    python benchmarks/explorer.py [--shared ../shared]

Prints one JSON object. An action's figure is the processor time of the page's main thread until the next frame is
drawn, in milliseconds, so that other work on the machine doesn't count.
"""

import argparse
import gzip
import json
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))

from serving import serving  # noqa: E402

TURNS, EDITS = 20, 5
# It waits in the page, since Playwright's own waiting would keep the main thread busy.
EDIT = """() => new Promise((resolve) => {
    const row = document.querySelector('.row[aria-selected=true]');
    new MutationObserver(() => row.isConnected || resolve()).observe(row.parentNode, { childList: true });
    row.dispatchEvent(new KeyboardEvent('keydown', { key: 's', bubbles: true }));
})"""
DRAWN = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve))))"


def pick(page: Page, turn: int) -> None:
    """Every other turn picks all documents, which is the longest list."""
    page.evaluate("place => document.querySelectorAll('.row')[place].click()", turn % 2 * turn)


def filter_all(page: Page, turn: int) -> None:
    script = """text => {
        if (text.length === 19) document.querySelector('.row').click();
        const filter = document.querySelector('.facts input');
        filter.value = text;
        filter.dispatchEvent(new Event('input'));
    }"""
    page.evaluate(script, "how do i use a table"[: TURNS - 1 - turn])


def scroll(page: Page, turn: int) -> None:
    page.evaluate("document.querySelector('.card:last-child').scrollIntoView()")


def zoom(page: Page, turn: int) -> None:
    page.evaluate(f"document.querySelector(`.view:not([hidden]) [title='Zoom {'out' if turn % 2 else 'in'}']`).click()")


def pan(page: Page, turn: int) -> None:
    page.evaluate("document.querySelector('.surface').focus()")
    page.keyboard.press("ArrowLeft" if turn % 2 else "ArrowRight")


def edit(page: Page, turn: int) -> None:
    """Splits the picked topic. The figure covers the request, the reading of its answer and the redraw."""
    page.evaluate(EDIT)


def undo(page: Page, turn: int) -> None:
    page.keyboard.press("Control+z")


ACTIONS: dict[str, list[Callable[[Page, int], None]]] = {
    "Sizes": [pick, zoom, filter_all, scroll, edit, undo],
    "Map": [pick, zoom, pan, filter_all, edit, undo],
}


def costs(page: Page) -> Iterable[tuple[str, dict[str, int]]]:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        page.evaluate(DRAWN)
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        return 1000 * metrics["TaskDuration"]

    for view, actions in ACTIONS.items():
        page.get_by_role("button", name=view, exact=True).click()
        page.wait_for_selector(".view:not([hidden]) :is(.tile, .chip) >> visible=true")
        for action in actions:
            times = []
            for turn in range(EDITS if action in (edit, undo) else TURNS):
                if action is edit:
                    pick(page, 1)
                before = spent()
                action(page, turn)
                times.append(spent() - before)
            yield f"{view}: {action.__name__}", {"median": round(statistics.median(times)), "worst": round(max(times))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    corpus = parser.parse_args().shared / "bench" / "corpora" / "stackoverflow.jsonl.gz"
    titles = [{"title": each["title"]} for each in json.loads(gzip.decompress(corpus.read_bytes()))["documents"]]
    file = {"name": "titles.json", "mimeType": "application/json", "buffer": json.dumps(titles).encode()}
    with serving("--timeout", 600) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        page.set_default_timeout(600_000)
        page.goto(server.url)
        start = time.perf_counter()
        page.set_input_files("input[type=file]", file)
        page.wait_for_selector(".card")
        opening = round(time.perf_counter() - start, 1)
        print(json.dumps({"documents": len(titles), "seconds to open": opening} | dict(costs(page)), indent=2))


if __name__ == "__main__":
    main()
