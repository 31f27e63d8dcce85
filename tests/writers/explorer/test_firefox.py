"""The main path in Firefox. Playwright drives only its own build of it, so this uses Selenium and geckodriver."""

import csv
import json
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

import subtopic

pytestmark = pytest.mark.outside


@pytest.fixture
def firefox(tmp_path):
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and driver):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("dom.disable_beforeunload", True)  # Its question about the edit would block quitting.
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1440, 900)
        yield browser


def test_a_file_is_opened_explored_edited_and_exported(firefox, web_server, tickets, tmp_path):
    until = WebDriverWait(firefox, 60, 0.05, [StaleElementReferenceException]).until

    def found(selector, text=""):
        return until(lambda _: [each for each in firefox.find_elements("css selector", selector) if text in each.text])

    def exported(kind, name):
        found(".actions > button", "Export")[0].click()
        found(".menu strong", kind)[0].click()
        until(lambda _: (tmp_path / name).exists() and (tmp_path / name).stat().st_size)
        return tmp_path / name

    def looks_at_each_view():
        for view, selector, text in (
            ("Map", ".labels .chip", label),
            ("Trend", ".mark", "Rising"),
            ("Breakdown", ".cell", "30"),
        ):
            found(".views > header button", view)[0].click()
            found(selector, text)

    label = next(topic.label for topic in subtopic.cluster(tickets).clusters if 0 in topic.documents)
    (tmp_path / "tickets.json").write_text(json.dumps(tickets))
    firefox.get(web_server.url)
    found("input[type=file]")[0].send_keys(str(tmp_path / "tickets.json"))
    found(".row .label", label)[0].click()
    found(".status", "30 documents")
    assert found(".tile", label)[0].size["height"] > 100
    found(".facts input")[0].send_keys("ZQBBC")
    found(".status", "1 of 30")
    found(".card mark.found", "zqbbc")
    found("button", "Rename")[0].click()
    found("input.name")[0].send_keys(label := "Sunshine", Keys.ENTER)
    found(".row .label", label)
    looks_at_each_view()

    with exported("CSV", "tickets-topics.csv").open(encoding="utf-8-sig") as file:
        assert [row["topic"] for row in csv.DictReader(file)][:30] == [label] * 30
    page = exported("HTML", "tickets-topics.html")
    firefox.switch_to.new_window("tab")
    firefox.get(page.as_uri())
    looks_at_each_view()
