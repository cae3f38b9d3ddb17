"""Real Chromium, for tests and screenshots."""

import shutil
from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
NAMES = ("chromium", "chromium-browser", "google-chrome")
UNWANTED_FEATURES = (
    # Each window would load its address bar's popups, which cost as much as the page under test.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    # The flag replaces Playwright's own, so these repeat it.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)
# Most of these keep Chromium from calling its maker's servers.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--disable-features={UNWANTED_FEATURES}",
]
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    reportError(new Error(`The policy's ${event.violatedDirective} blocked ${event.blockedURI}`)))"""


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    # The shell draws no window round each page, which saves much of a test's time. It cannot load extensions.
    program = shutil.which("chromium-headless-shell") or find_chromium()
    return playwright.chromium.launch(executable_path=program, args=FLAGS)


class Pages:
    """Opens pages as different people would, and gathers their uncaught errors and policy violations."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []

    def open(self, url=None, *, size=(1280, 800), **options):
        """A page in a fresh context, which takes the options. Without a URL it stays blank."""
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack or fault.error.message))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def close(self):
        for context in self.contexts:
            context.close()
