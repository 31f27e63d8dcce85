"""Saved results that travel in requests and answers, which is how the server stays without state."""

import base64
import io
import zipfile
from dataclasses import replace

import numpy as np

from subtopic.api import storage
from subtopic.api.clustering import result_of_saved
from subtopic.api.result import Result
from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.engine.text.messages import read_messages_like
from subtopic.server.policy import Policy

# Besides its texts, a result holds their vectors and its topics' members.
_UNPACKED_PER_BODY = 10


def is_saved(content: bytes) -> bool:
    try:
        return "header.npy" in zipfile.ZipFile(io.BytesIO(content)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return False


def saved_bytes(result: Result) -> bytes:
    stream = io.BytesIO()
    storage.write(result._model, result._order, stream)
    return stream.getvalue()


def opened(policy: Policy, content: bytes, name: str) -> Result:
    """A saved result names its encoder, and a client mustn't be able to make the server load any that it likes."""
    model, order = storage.read(io.BytesIO(content), name, None, _UNPACKED_PER_BODY * policy.max_body)
    named = {model.classifier.encoder, getattr(model.options, "encoder", None)} - {None}
    if not named <= {storage.encoder_name(each) for each in policy.encoders}:
        raise SubtopicError(f"{name} was made with an encoder that this server doesn't offer")
    result = result_of_saved(model, order)
    policy.check_count(len(result.documents))
    return result


def to_text(result: Result) -> str:
    return base64.b64encode(saved_bytes(result)).decode()


def from_text(policy: Policy, text: str, documents: Documents | None = None) -> Result:
    try:
        content = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise SubtopicError("saved is not base64; send it as an earlier answer gave it") from None
    result = opened(policy, content, "saved")
    if documents is None:
        return result
    policy.check_count(len(documents))
    return with_documents(result, documents)


def with_documents(result: Result, documents: Documents) -> Result:
    """A saved result holds only what was clustered. Its documents give it their other columns again."""
    held = result._model.distinct
    given = read_messages_like(held, documents.records, result.layout)
    if given.texts != held.texts or not np.array_equal(given.text_of, held.text_of):
        raise SubtopicError("these are not the documents that the saved topics hold; assign them instead")
    return replace(result, documents=documents, set_aside=given.set_aside)
