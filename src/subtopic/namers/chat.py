"""A namer that speaks OpenAI's chat protocol, as Ollama, llama.cpp, vLLM and the hosted services do."""

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import KW_ONLY, dataclass
from typing import Any

import httpx

from subtopic.base.errors import SubtopicError
from subtopic.base.naming import Answer, Brief, BulkNamer
from subtopic.base.package import VERSION
from subtopic.base.progress import tracked
from subtopic.namers import prompt
from subtopic.readers.json_text import parse_json
from subtopic.sources.connection import Connection, connect
from subtopic.sources.credentials import Credentials, find_credentials, origin, parse_url
from subtopic.sources.pace import Pace
from subtopic.sources.retries import Asker, RefusedError

_NAME = "the language model"  # Not its address: a server's clients see these messages.
_PREFIX = "SUBTOPIC_NAMER"
_OPENAI = httpx.URL("https://api.openai.com")
_TOPICS_PER_REQUEST = 5  # With their answers they fit into 4,096 tokens, the context that local servers begin with.
_MOST_TOKENS = 2000  # Of an answer, with room for some reasoning.
_ADVICE = dict.fromkeys((401, 403), f"check the key in {_PREFIX}_API_KEY") | {
    404: "check the model's name, and the URL, which usually ends in /v1"
}


@dataclass(frozen=True)
class ChatNamer(BulkNamer):
    """Asks a language model for each topic's name and summary. The key is read from SUBTOPIC_NAMER_API_KEY.

    Args:
        url: The API's base, such as `http://localhost:11434/v1`.
        model: The model's name there.
        timeout: The most seconds for naming one result. Topics that aren't named by then keep their labels.
        concurrency: The most requests at a time.
    """

    url: str
    model: str
    _: KW_ONLY
    timeout: float = 600
    concurrency: int = 4

    def __post_init__(self) -> None:
        if not isinstance(self.url, str) or self._endpoint.userinfo:
            raise SubtopicError(f"the namer's URL must be text with no login in it; a key goes in {_PREFIX}_API_KEY")
        if not isinstance(self.model, str) or not self.model.strip() or not self.model.isprintable():
            raise SubtopicError("the namer needs the name of a model")
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout <= 86_400:
            raise SubtopicError("the namer's timeout must be a number of seconds, above 0 and at most 86,400")
        if not isinstance(self.concurrency, int) or self.concurrency < 1:
            raise SubtopicError("the namer's concurrency must be a whole number, at least 1")
        _credentials(self._endpoint)  # A key that can't be sent is better found before the clustering.

    def name_all(self, briefs: Sequence[Brief]) -> list[Answer | Exception]:
        conversation = _Conversation(self, self._endpoint)
        parts = [briefs[start : start + _TOPICS_PER_REQUEST] for start in range(0, len(briefs), _TOPICS_PER_REQUEST)]
        threads = ThreadPoolExecutor(self.concurrency)
        try:
            asked = [threads.submit(conversation.answers, part) for part in parts]
            return [answer for each in tracked("Naming topics", asked) for answer in each.result()]
        finally:
            conversation.end()
            threads.shutdown()

    @property
    def _endpoint(self) -> httpx.URL:
        url = parse_url(self.url, "the namer's URL")
        base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        return url.copy_with(path=f"{base}/chat/completions", fragment=None)


class _Conversation:
    """The requests for one result. They share a deadline, and once one has failed for good no other is begun."""

    def __init__(self, namer: ChatNamer, endpoint: httpx.URL) -> None:
        self._namer, self._endpoint = namer, endpoint
        self._deadline = time.monotonic() + namer.timeout
        self._credentials = _credentials(endpoint)
        self._pace = Pace(namer.concurrency, per_minute=0)
        self._failure = ""
        self._connections: list[Connection] = []

    def answers(self, briefs: Sequence[Brief]) -> list[Answer | Exception]:
        try:
            return prompt.answers_in(self._reply(briefs), len(briefs))
        except SubtopicError as error:
            failure = self._credentials.secrets().hidden_in_message(str(error))
            if time.monotonic() >= self._deadline:
                failure = f"{_NAME} didn't finish within the timeout of {self._namer.timeout:g} s"
            if not isinstance(error, RefusedError):  # A refusal may be of these texts alone.
                self._failure = failure
            return [SubtopicError(failure)] * len(briefs)

    def end(self) -> None:
        """After Ctrl-C, nothing more is sent or waited for."""
        self._failure = "naming was interrupted"
        for connection in self._connections:
            connection.deadline = 0
            connection.cut()

    def _reply(self, briefs: Sequence[Brief]) -> str:
        plain = {"model": self._namer.model, "messages": prompt.messages(briefs)}
        extras = {"temperature": 0, "max_tokens": _MOST_TOKENS, "response_format": prompt.response_format(len(briefs))}
        headers = {"User-Agent": f"subtopic/{VERSION}"}
        if key := self._credentials.api_key:
            headers["Authorization"] = f"Bearer {key}"
        seconds, secrets = self._deadline - time.monotonic(), self._credentials.secrets()
        with connect(_NAME, self._endpoint.host, headers, seconds, secrets) as connection:
            connection.longest_silence = seconds  # A model says nothing while it works.
            self._connections.append(connection)
            if self._failure:  # Checked only now, so that `end` either finds the connection or is noticed here.
                raise SubtopicError(self._failure)
            asker = Asker(_NAME, connection, self._pace, 0, _ADVICE, throttling=(429,))
            try:
                return asker.ask(self._endpoint, _content, json=plain | extras)
            except RefusedError:  # Each of the extras is refused by some service.
                return asker.ask(self._endpoint, _content, json=plain)


def _credentials(endpoint: httpx.URL) -> Credentials:
    """OpenAI's own key goes to OpenAI alone."""
    found = find_credentials(endpoint, _PREFIX, str(endpoint))
    if not found.api_key and origin(endpoint) == origin(_OPENAI):
        return find_credentials(endpoint, "OPENAI", str(_OPENAI))
    return found


def _content(body: bytes) -> str:
    reply: Any = parse_json(body, f"{_NAME}'s reply")
    match reply:
        case {"choices": [{"message": {"content": content}}, *_]}:
            return content if isinstance(content, str) else ""
        case {"error": {"message": reason}} | {"error": str(reason)} | {"message": reason}:
            raise SubtopicError(f"{_NAME} reports an error: {' '.join(str(reason).split()):.300}")
    raise SubtopicError(f"{_NAME}'s reply is no chat completion")
