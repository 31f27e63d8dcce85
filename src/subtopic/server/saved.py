"""Saved results that travel in requests and answers, which is how the server stays without state."""

import io
import zipfile

from subtopic.api import storage
from subtopic.api.clustering import result_of_saved
from subtopic.api.result import Result
from subtopic.base.errors import SubtopicError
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
