import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import AXE, Pages, find_chromium, launch

expect.set_options(timeout=15_000)


# Not for the whole run: while Playwright is open its event loop is running, and async tests cannot start.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH. Install it to run the browser tests.")
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def open_page(browser):
    """`open_page(url, size=(360, 740))`. An uncaught error or a policy violation fails the test."""
    pages = Pages(browser)
    yield pages.open
    pages.close()
    assert not pages.faults, "\n\n".join(pages.faults)


@pytest.fixture
def axe():
    """`axe(page)` fails on anything that axe-core rates serious or critical."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed. Run `npm ci`.")

    def check(page):
        # Evaluated, since the pages' policy would refuse a script tag.
        page.evaluate(AXE.read_text())
        run = 'axe.run({ preload: false, resultTypes: ["violations"] }).then((report) => report.violations)'
        found = [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in page.evaluate(run)
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not found, "\n".join(found)

    return check
