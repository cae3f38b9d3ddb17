"""The API's pages in docs/."""

import re

from tests.ecosystem.programs import ROOT


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


def examples(language, service, *names):
    text = "".join(map(page, names)).replace(":8000", f":{service.port}")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
