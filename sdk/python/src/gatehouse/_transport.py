import json
import os
import re
import uuid
from collections.abc import Mapping
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from ._io import IO
from ._json import encode
from ._retry import delay_after, may_retry, seconds_of
from .errors import GatehouseError
from .models import API_VERSION

Answer = TypeVar("Answer", bound=BaseModel)

LOCAL_SERVER = "http://127.0.0.1:8787"
DEFAULT_TIMEOUT = 45.0
DEFAULT_RETRIES = 2


def new_key() -> str:
    return str(uuid.uuid4())


class Transport:
    """Sends one call, as often as is safe. It follows no redirect, which would hand on the key."""

    def __init__(
        self, io: IO, base_url: str | None, api_key: str | None, timeout: float, retries: int
    ) -> None:
        self.io = io
        self._base_url = _address_of(base_url)
        self._headers = {"api-version": API_VERSION, **_credential_of(api_key)}
        self._timeout = timeout
        self._retries = retries

    async def get(self, model: type[Answer], path: str, *, held_for: float | None = None) -> Answer:
        """A call that the service is asked to hold is tried once: its caller knows how long to go on."""
        if held_for is None:
            return await self._send(model, self._request("GET", path, self._timeout), is_repeatable=True)
        request = self._request("GET", f"{path}?wait={held_for:.3f}", held_for + self._timeout)
        return await self._attempt(model, request)

    async def post(
        self, model: type[Answer], path: str, body: Mapping[str, Any], *, idempotency_key: str | None = None
    ) -> Answer:
        content = encode({name: value for name, value in body.items() if value is not None})
        request = self._request("POST", path, self._timeout, content)
        request.headers["content-type"] = "application/json"
        # The answer is short, so compressing it only costs time.
        request.headers["accept-encoding"] = "identity"
        if idempotency_key is not None:
            request.headers["idempotency-key"] = idempotency_key
        return await self._send(model, request, is_repeatable=idempotency_key is not None)

    def _request(self, method: str, path: str, timeout: float, content: bytes | None = None) -> httpx.Request:
        url = self._base_url + path
        return self.io.http.build_request(
            method, url, content=content, headers=self._headers, timeout=timeout
        )

    async def _send(self, model: type[Answer], request: httpx.Request, *, is_repeatable: bool) -> Answer:
        for retry in range(self._retries):
            try:
                return await self._attempt(model, request)
            except GatehouseError as error:
                if not may_retry(error, is_repeatable):
                    raise
                await self.io.sleep(delay_after(error, retry))
        return await self._attempt(model, request)

    async def _attempt(self, model: type[Answer], request: httpx.Request) -> Answer:
        try:
            response = await self.io.send(request)
        except httpx.TimeoutException as cause:
            raise GatehouseError("TIMEOUT", f"{self._base_url} did not answer in time.") from cause
        except httpx.RequestError as cause:
            raise GatehouseError("UNREACHABLE", f"{self._base_url} cannot be reached.") from cause
        if not response.is_success:
            raise _error_of(response)
        try:
            return model.model_validate_json(response.content)
        except ValidationError as cause:
            message = f"The answer of {request.url.path} is not one that Gatehouse gives. Check base_url."
            raise GatehouseError("BAD_ANSWER", message, status=response.status_code) from cause


def _address_of(base_url: str | None) -> str:
    if base_url is None:
        base_url = os.environ.get("GATEHOUSE_URL") or LOCAL_SERVER
    if not re.fullmatch(r"https?://[^/?#\s][^?#\s]*", base_url.strip(), re.IGNORECASE):
        raise ValueError(f"base_url must be an address such as {LOCAL_SERVER}, not {base_url!r}.")
    return base_url.strip().rstrip("/")


def _credential_of(api_key: str | None) -> dict[str, str]:
    key = (os.environ.get("GATEHOUSE_KEY", "") if api_key is None else api_key).strip()
    # httpx would refuse it too, but with the key in its message.
    if not (key.isascii() and key.isprintable()):
        raise ValueError("The key holds a character that no key has. Copy it again.")
    return {"x-api-key": key} if key else {}


def _error_of(response: httpx.Response) -> GatehouseError:
    body = _object_in(response.content)
    code, message = body.get("error"), body.get("message")
    if not (isinstance(code, str) and isinstance(message, str)):
        location = response.headers.get("location")
        problem = f"answered {response.status_code}, and not as Gatehouse does"
        code = "BAD_ANSWER"
        message = f"The server {f'redirects to {location}' if location else problem}. Check its address."
    return GatehouseError(
        code,
        message,
        status=response.status_code,
        body=body,
        request_id=response.headers.get("x-request-id"),
        retry_after=seconds_of(response.headers.get("retry-after", "")),
    )


def _object_in(content: bytes) -> dict[str, Any]:
    try:
        value = json.loads(content)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
