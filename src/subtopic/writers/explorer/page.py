"""The explorer and one result as a single page that needs no server and no network."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Sequence
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.records import text_at
from subtopic.writers import View
from subtopic.writers.explorer import STATIC
from subtopic.writers.explorer.figures import points_of, summary_of
from subtopic.writers.explorer.table import table_of
from subtopic.writers.explorer.texts import texts_of
from subtopic.writers.explorer.ties import ties_of

_DOCUMENTS_ON_MAP = 100_000  # Past this, laying it out would take minutes, and it would no longer move smoothly.
# A notebook keeps every output in its file.
_DOCUMENTS_IN_NOTEBOOK, _CHARACTERS_IN_NOTEBOOK = 20_000, 15_000_000
_STYLES = ("base.css", "explorer.css", "views.css")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./([\w.]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


def page_of(result: Clustering, view: View, rows: Sequence[int] | None = None) -> str:
    """`rows` are the documents' positions in the input, if they are a selection from it."""
    style = "".join((STATIC / name).read_text("utf-8") for name in _STYLES)
    script = "const modules = {};\n" + "".join(_linked("offline.js", {}).values())
    data = json.dumps(_contents(result, view, rows), separators=(",", ":")).replace("<", "\\u003c")
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    icon = base64.b64encode((STATIC / "icon.svg").read_bytes()).decode()
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>subtopic</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
</head>
<body>
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
<script type="application/json" id="result">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def notebook_frame(result: Clustering, view: View) -> str | None:
    """The page in a frame that can't reach the notebook, or None if it would be too large."""
    lengths = (len(text_at(record, field)) for record in result.documents for field in result.layout.fields)
    if len(result.documents) > _DOCUMENTS_IN_NOTEBOOK or sum(lengths) > _CHARACTERS_IN_NOTEBOOK:
        return None
    return (
        '<iframe title="Topics" sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
        'style="box-sizing:border-box;width:100%;height:640px;border:1px solid #8884;border-radius:8px" '
        f'srcdoc="{html.escape(page_of(result, view))}"></iframe>'
    )


def _contents(result: Clustering, view: View, rows: Sequence[int] | None) -> dict[str, Any]:
    texts = texts_of(result)
    has_map = result.clusters and len(result.documents) <= _DOCUMENTS_ON_MAP
    return {
        "result": result.to_dict(),
        "texts": texts,
        "ties": ties_of(result, view.explain),
        "table": table_of(result, [each["texts"] for each in texts["documents"]], rows),
        "summary": summary_of(result, view.asked) if view.asked else None,
        "points": points_of(view.coordinates()) if view.coordinates and has_map else None,
    }


def _linked(name: str, modules: dict[str, str]) -> dict[str, str]:
    """Adds a module after those it imports, each in its own scope, since inline scripts can't import each other."""
    if name not in modules:
        source = (STATIC / name).read_text("utf-8")
        for _, imported in _IMPORT.findall(source):
            _linked(imported, modules)
        exported = ", ".join(each for _, each in _EXPORT.findall(source))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        modules[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'
    return modules


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
