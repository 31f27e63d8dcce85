import csv
import json
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from corpora import about
from playwright.sync_api import expect, sync_playwright
from serving import serving, wait_until

import subtopic
from subtopic.writers import View
from subtopic.writers.explorer.page import page_of

EXAMPLE = Path(subtopic.__file__).parent / "examples" / "mercury.json"
PATIENCE = 20_000  # Milliseconds. Only a failing test waits this long.


class Explorer:
    """The explorer in a page or a notebook's frame, as its user sees it."""

    def __init__(self, page, address):
        self.page = self.root = page
        self.problems, self._expected = [], []
        page.on("console", lambda message: message.type in ("error", "warning") and self._logged(message.text))
        page.on("pageerror", lambda error: self.problems.append(f"error: {error}"))
        page.on("dialog", lambda dialog: (self.problems.append(f"dialog: {dialog.type}"), dialog.dismiss()))
        own = (address, "blob:", "data:")
        page.context.on("request", lambda each: each.url.startswith(own) or self.problems.append(f"asked {each.url}"))

    def _logged(self, text):
        if not (text.startswith("Failed to load resource") and any(each in text for each in self._expected)):
            self.problems.append(f"console: {text}")

    def expect_failure(self, status):
        """Chromium itself logs each failed request, whatever the page then does."""
        self._expected.append(str(status))

    def __call__(self, selector):
        return self.root.locator(selector).filter(visible=True)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def control(self, name):
        return self(".tuning").get_by_label(name, exact=True)

    def row(self, label):
        return self(".row").filter(has=self.root.get_by_text(label, exact=True)).first

    def tile(self, label):
        return self(".tile").filter(has=self.root.get_by_text(label, exact=True)).first

    def shows(self, result):
        """Waits until the tree has just these topics, with their counts."""
        rows = [
            ("All documents", result.documents),
            *((topic.label, topic.documents) for topic in result.clusters),
            ("Unclustered", result.unclustered),
        ]
        expect(self(".row[aria-level='1'] > :is(.label, .count)")).to_have_text(
            [text for label, members in rows for text in (label, f"{len(members):,}")]
        )

    def open_file(self, name, content):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.page.set_input_files("input[type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})

    def tune(self):
        self(".actions").get_by_role("button", name="Tune").click()

    def export(self, kind, *, then=lambda: None):
        self.button("Export").click()
        with self.page.expect_download() as download:
            self(".menu").get_by_text(kind, exact=True).click()
            then()
        return download.value

    def view(self, name):
        self(".views > header").get_by_role("button", name=name).click()

    def lists(self, records):
        """Waits until the list has just these documents, in any order."""
        expect(self(".card")).to_have_count(len(records))
        assert sorted(self(".card .line").all_inner_texts()) == sorted(each["text"] for each in records)

    def exported_rows(self):
        with self.export("CSV").path().open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def exported_json(self):
        return json.loads(self.export("JSON").path().read_text("utf-8"))

    def search(self, query):
        self.page.get_by_role("searchbox", name="Search for").fill(query)
        self.page.keyboard.press("Enter")

    def filter(self, text):
        self(".facts input").fill(text)

    def hold(self, route):
        """Keeps the next request to one of the page's routes waiting. Gives a function that waits for it."""
        held = []
        self.page.route(f"**/explorer/{route}", lambda each: held.append(each), times=1)
        return lambda: wait_until(lambda: self.page.evaluate("true") and held)[0]

    def tab_to(self, target, most=40):
        expect(target).to_be_visible()
        for _ in range(most):
            self.page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"{most} presses of Tab never reached {target}")

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture(scope="session")
def documents():
    return subtopic.read(EXAMPLE)


@pytest.fixture(scope="session")
def example(documents):
    return subtopic.cluster(documents)


@pytest.fixture(scope="session")
def tickets():
    """Three subjects over half a year. The first comes late, is about one product, and is rated low."""
    texts = about("solar panel roof", "red wine cellar", "tax return deadline", each=30)
    return [
        {
            "id": number,
            "text": text,
            "created": f"2024-0{5 + number % 2 if number < 30 else 1 + number % 6}-{13 + number % 15}",
            "product": "Home" if number < 30 else ["App", "Card", "Home"][number % 5 % 3],
            "rating": 1 if number < 30 else 3 + number % 3,
        }
        for number, text in enumerate(texts)
    ]


@pytest.fixture
def desk(show, tickets):
    """The served page with the tickets, and their result."""
    return show("app", tickets)


@pytest.fixture(scope="session")
def example_file():
    return EXAMPLE


@pytest.fixture(scope="session")
def web_server():
    with serving("--source", f"web={EXAMPLE}", "--source", f"mirror={EXAMPLE}") as server:
        yield server


# Not for the session: Playwright keeps an event loop running, under which other tests could start none.
@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("needs chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[no_names])


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh profile. The test fails on a console error, or a request beyond `within`."""

    @contextmanager
    def opened(address, within=None, **options):
        usual = {"viewport": {"width": 1440, "height": 900}, "permissions": ["clipboard-read", "clipboard-write"]}
        with browser.new_context(**usual | options, reduced_motion="reduce") as context:
            context.set_default_timeout(PATIENCE)
            explorer = Explorer(context.new_page(), within or address)
            explorer.page.goto(address)
            yield explorer
        assert explorer.problems == []

    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(opened(*arguments, **options))


@pytest.fixture
def open_app(visit, web_server):
    return lambda query="", **options: visit(f"{web_server.url}/{query}", f"{web_server.url}/", **options)


@pytest.fixture
def start(open_app):
    explorer = open_app()
    expect(explorer(".ways")).to_be_visible()  # Until then, the page listens to nothing.
    return explorer


@pytest.fixture
def app(open_app, example):
    """The served page, showing the example."""
    explorer = open_app("?example=mercury")
    explorer.shows(example)
    return explorer


@pytest.fixture
def show(visit, request, tmp_path):
    """Shows documents in the `app`, as a `file` or in a `notebook`. Gives the explorer, and the result it shows."""

    def show(place, documents, query="", preferred_labels=(), asked=None):
        result = subtopic.cluster(documents, query=query, options={"preferred_labels": preferred_labels})
        if place == "app":
            explorer = request.getfixturevalue("start")
            explorer.open_file("results.json", {"query": query, "documents": list(documents)})
            if preferred_labels:
                explorer.tune()
                explorer.control("Preferred labels").fill("\n".join(preferred_labels))
        else:
            file = tmp_path / "page.html"
            notebook = f"<!doctype html><meta charset=utf-8><h1>Notebook</h1>{result._repr_html_()}"
            file.write_text(
                page_of(result, View(asked, False, result.explain, result.coordinates))
                if place == "file"
                else notebook,
                "utf-8",
            )
            explorer = visit(file.as_uri(), offline=True)
            if place == "notebook":
                explorer.root = explorer.page.frame_locator("iframe")
        explorer.shows(result)
        return explorer, result

    return show


@pytest.fixture(params=["app", "file", "notebook"])
def place(request):
    return request.param
