"""Templates: the stock ones, and the operator's."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from subtopic.base.errors import SubtopicError, unknown
from subtopic.engine.text.dictionaries import patterns
from subtopic.readers.streams import reading
from subtopic.server.carrot2.bodies import Carrot2Request, parse_lenient_json
from subtopic.server.carrot2.names import ALGORITHM_NAMES, LANGUAGE_NAMES
from subtopic.server.carrot2.parameters import translate
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal

_STOCK = {
    name: {"language": "English", "algorithm": algorithm}
    for name, algorithm in (
        ("frontend-default", "Lingo"),
        ("lingo", "Lingo"),
        ("stc", "STC"),
        ("bkmeans", "Bisecting K-Means"),
    )
}


def templates_of(policy: Policy) -> dict[str, Mapping[str, Any]]:
    return {**_STOCK, **policy.templates}


def read_templates(paths: Iterable[str], tell: Callable[[str], None]) -> dict[str, Any]:
    """The templates in JSON files, or in folders of them. `04 fast.json` is called `fast`."""
    templates = {}
    for path in map(Path, paths):
        for file in sorted(path.glob("*.json")) if path.is_dir() else [path]:
            with reading(str(file)):
                template = parse_lenient_json(file.read_bytes(), str(file))
            algorithm = Carrot2Request.of(template, str(file)).algorithm
            # Carrot2 drops these too, so a folder that it serves may hold some, such as those for Lingo3G.
            if path.is_dir() and algorithm not in (None, *ALGORITHM_NAMES):
                tell(f"skipped {file}: {unknown('algorithm', algorithm, ALGORITHM_NAMES)}")
            else:
                templates[re.sub(r"^\d+[\s-]*", "", file.stem) or file.stem] = template
    return templates


def check_templates(policy: Policy) -> None:
    """A fault stops the server from starting, instead of failing every request that uses the template."""
    for name, data in policy.templates.items():
        place = f"the template {name!r}"
        template = Carrot2Request.of(data, place)
        try:
            _check(template, policy)
        except SubtopicError as error:
            raise SubtopicError(f"{place}: {error}") from None
        except Refusal as refusal:
            raise SubtopicError(f"{place}: {refusal.cause} ({refusal.message})") from None


def _check(template: Carrot2Request, policy: Policy) -> None:
    if template.language not in (None, *LANGUAGE_NAMES):
        raise unknown("language", template.language, LANGUAGE_NAMES)
    if template.algorithm is None:
        return
    if template.algorithm not in ALGORITHM_NAMES:
        raise unknown("algorithm", template.algorithm, ALGORITHM_NAMES)
    algorithm = translate(policy, ALGORITHM_NAMES[template.algorithm], template.parameters or {}).algorithm
    patterns(algorithm.stop_words + algorithm.banned_labels)
