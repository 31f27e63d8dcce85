"""Parsing XML within the limits, and its elements as plain data."""

import io
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.limits import MAX_NESTING
from subtopic.readers.json_text import too_deep


class BrokenXmlError(SubtopicError):
    """XML that isn't well-formed, with the name of its root if it got that far."""

    root: str | None = None


def parse_xml(data: str | bytes, place: str) -> Element:
    """The root element, with namespaces dropped from all tags. `place` names the text in errors."""
    body = data.lstrip()
    open_elements: list[Element] = []
    try:
        for event, element in iterparse(
            io.StringIO(body) if isinstance(body, str) else io.BytesIO(body), ("start", "end")
        ):
            if event == "end":
                root = open_elements.pop()
                continue
            element.tag = element.tag.rpartition("}")[2]
            open_elements.append(element)
            if len(open_elements) > MAX_NESTING:
                raise too_deep(place)
    except DefusedXmlException:
        raise LimitError(
            f"{place} declares XML entities, which are refused since they can expand without limit"
        ) from None
    except ParseError as error:
        line = error.position[0] + (data.count("\n", 0, len(data) - len(body)) if isinstance(data, str) else 0)
        broken = BrokenXmlError(f"{place}: broken XML at line {line}: {str(error).partition(':')[0]}")
        broken.root = open_elements[0].tag if open_elements else None
        raise broken from None
    except (LookupError, ValueError):
        raise SubtopicError(f"{place} declares an encoding that can't be read") from None
    return root


def text_of(element: Element | None) -> str:
    """All the text inside an element, through any inline markup, on one line."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _written(element: Element) -> str:
    """Its text with the line breaks, but not the indentation."""
    return "\n".join(map(str.strip, "".join(element.itertext()).strip().split("\n")))


def as_data(element: Element) -> Any:
    """An element's text or, if it holds only other elements, a mapping of them and its attributes."""
    if (element.text or "").strip() or any((child.tail or "").strip() for child in element):
        return _written(element)
    if not len(element):
        return element.get("value") or element.get("href") or ""
    return as_record(element)


def as_record(element: Element) -> dict[str, Any]:
    found: dict[str, list[Any]] = {}
    for child in element:
        # Solr and Carrot2 write a field's name as an attribute.
        found.setdefault(child.get("name") or child.get("key") or child.tag, []).append(as_data(child))
    if text := _written(element) if (element.text or "").strip() else "":
        found.setdefault("text", [text])
    return element.attrib | {name: values[0] if len(values) == 1 else values for name, values in found.items()}
