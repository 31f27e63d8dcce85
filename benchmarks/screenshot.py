"""Take the docs' pictures of the explorer. It needs Chromium.

python benchmarks/screenshot.py [--shared ../shared]
"""

import argparse
import gzip
import json
import random
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))

from serving import serving  # noqa: E402

EXAMPLE = ROOT / "src" / "subtopic" / "examples" / "mercury.json"
QUESTIONS = 2000


def take(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.screenshot(path=(picture := ROOT / "docs" / "images" / name))
    print(picture.relative_to(ROOT))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    corpus = parser.parse_args().shared / "bench" / "corpora" / "banking.jsonl.gz"
    documents = random.Random(0).sample(json.loads(gzip.decompress(corpus.read_bytes()))["documents"], QUESTIONS)
    questions = json.dumps([{"question": each["title"]} for each in documents]).encode()
    with serving("--source", f"example={EXAMPLE}") as server, sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{server.url}/?example=mercury")
        page.get_by_role("treeitem").nth(1).click()
        take(page, "explorer.png")

        page.emulate_media(color_scheme="dark")
        page.set_input_files("input[type=file]", {"name": "bank.json", "mimeType": "text/plain", "buffer": questions})
        page.get_by_role("heading", name="bank.json").wait_for()
        page.get_by_role("button", name="Map", exact=True).click()
        page.wait_for_selector(".labels .chip >> visible=true")
        take(page, "explorer-map.png")


if __name__ == "__main__":
    main()
