"""Records the requests that glue sends, its actions in a browser, and the programs that it starts."""

from __future__ import annotations

import re
from contextlib import contextmanager, suppress
from functools import partial, wraps
from inspect import iscoroutinefunction
from typing import Any, Callable, Dict, Iterator, Optional

from . import stream
from .recorder import recorder
from .values import sketch

MAX_REQUESTS, MAX_BODY = 50, 8 << 10

Request = Dict[str, Any]
# Given the arguments of a client's method, this describes what it sends, or gives None.
Describe = Callable[..., Optional[Request]]

_ORIGIN = re.compile(r"^\w+://[^/]*")


def _http(method: object, url: object, content_type: object, body: object) -> Request:
    request: Request = {"method": str(method).upper(), "url": str(url), "contentType": str(content_type or "")}
    if isinstance(body, (bytes, str)):
        start = body[:MAX_BODY]
        request["body"] = start if isinstance(start, str) else start.decode("utf-8", "replace")
    elif body is not None:
        request["unread"] = True
    return request


def _status(reply: Any) -> int:
    if isinstance(reply, tuple):  # Werkzeug's has a status line.
        return int(reply[1].split()[0])
    return int(getattr(reply, "status_code", None) or reply.status)


@contextmanager
def _sending(describe: Describe, args: Any, kwargs: Any) -> Iterator[list[Any]]:
    """Record a request of glue. The caller adds the response, or the error, to the list."""
    stretch, request = recorder.stretch, None
    replies: list[Any] = []
    if stretch and recorder.idle and not recorder.request and recorder.on_own_thread():
        with suppress(Exception):  # Requests only inform advice.
            request = describe(*args, **kwargs)
    if not stretch or not request:
        yield replies
        return
    values = [_ORIGIN.sub("", request.get("url", "")), request.get("locator", ""), request.get("body", "")]
    kind = "http" if request["method"].isupper() else "library"
    recorder.request = event = recorder.open(kind, request["method"], [sketch(value) for value in values if value])
    try:
        yield replies
    except Exception as error:
        replies.append(error)
        raise
    finally:
        with suppress(Exception):
            if kind == "http":
                request["status"] = _status(replies[0])
        if stretch is recorder.stretch:
            recorder.request = None
            recorder.close(event, str(request.get("status", "")), "")
            stretch.requests += [request][: MAX_REQUESTS - len(stretch.requests)]


def _wrap(owner: type, name: str, describe: Describe) -> None:
    plain = getattr(owner, name, None)
    if plain is None:
        return

    @wraps(plain)
    def send(*args: Any, **kwargs: Any) -> Any:
        with _sending(describe, args, kwargs) as replies:
            replies.append(plain(*args, **kwargs))
            return replies[0]

    @wraps(plain)
    async def send_later(*args: Any, **kwargs: Any) -> Any:
        with _sending(describe, args, kwargs) as replies:
            replies.append(await plain(*args, **kwargs))
            return replies[0]

    setattr(owner, name, send_later if iscoroutinefunction(plain) else send)


def _requests(_: object, request: Any, **__: object) -> Request:
    return _http(request.method, request.url, request.headers.get("Content-Type"), request.body)


def _httpx(_: object, request: Any, **__: object) -> Request:
    return _http(request.method, request.url, request.headers.get("Content-Type"), getattr(request, "_content", ()))


def _urllib(_: object, fullurl: Any, data: object = None, *__: object, **___: object) -> Request:
    if isinstance(fullurl, str):
        return _http("GET" if data is None else "POST", fullurl, "", data)
    method = fullurl.get_method() if data is None else getattr(fullurl, "method", "POST")
    return _http(method, fullurl.full_url, fullurl.get_header("Content-type"), fullurl.data if data is None else data)


def _wsgi(environ: dict[str, Any], body: object) -> Request:
    url = environ["PATH_INFO"] + ("?" + environ["QUERY_STRING"] if environ.get("QUERY_STRING") else "")
    return _http(environ["REQUEST_METHOD"], url, environ.get("CONTENT_TYPE"), body)


def _django(_: object, **environ: Any) -> Request:
    payload = environ.get("wsgi.input")
    return _wsgi(environ, None if payload is None else payload._FakePayload__content.getvalue())


def _werkzeug(_: object, environ: dict[str, Any], **__: object) -> Request:
    payload = environ["wsgi.input"]
    return _wsgi(environ, payload.getvalue() if hasattr(payload, "getvalue") else payload)


def _patch_selenium(module: Any) -> None:
    """Name each element by how it was found. All of WebDriver's commands pass through execute."""
    plain = module.WebDriver.execute
    locators: dict[str, str] = {}
    actions = {"clickElement": "click", "sendKeysToElement": "send_keys", "clearElement": "clear"}
    actions.update(getElementText="text", goBack="back", refresh="refresh")

    @wraps(plain)
    def execute(driver: Any, driver_command: Any, params: Any = None) -> Any:
        response = plain(driver, driver_command, params)
        if str(driver_command).startswith("find"):
            with suppress(Exception):
                found = response["value"]
                for element in found if isinstance(found, list) else [found]:
                    locators[element.id] = f"{params['using']}: {params['value']}"
        return response

    def describe(_: object, driver_command: str, params: Any = None) -> Request | None:
        if driver_command == "get":
            return {"method": "get", "url": params["url"]}
        params = params or {}
        method, locator = actions.get(driver_command), locators.get(params.get("id"), "")
        return {"method": method, "locator": locator, "body": params.get("text", "")} if method else None

    module.WebDriver.execute = execute
    _wrap(module.WebDriver, "execute", describe)


_ACTIONS = "click dblclick fill type press check uncheck select_option hover tap inner_text text_content input_value"


def _playwright(action: str, target: Any, *args: Any, **kwargs: Any) -> Request:
    values = [value for value in (*args, *kwargs.values()) if isinstance(value, str)]
    if action == "goto":
        return {"method": action, "url": values[0]}
    locator = getattr(target._impl_obj, "_selector", None) or values.pop(0)
    return {"method": action, "locator": locator, "body": " ".join(values)}


def _patch_playwright(module: Any) -> None:
    for owner in (module.Page, module.Frame, module.Locator):
        for action in ("goto", *_ACTIONS.split()):
            _wrap(owner, action, partial(_playwright, action))


def _patch_httpx(module: Any) -> None:
    _wrap(module.Client, "send", _httpx)
    _wrap(module.AsyncClient, "send", _httpx)


def _patch_subprocess(module: Any) -> None:
    """Give each program an event, to which bddup adds the branches that the program reports."""
    plain = module.Popen.__init__

    @wraps(plain)
    def start(process: object, *args: Any, **kwargs: Any) -> None:
        if recorder.idle and recorder.on_own_thread():
            with suppress(Exception):
                recorder.event("process", "run", [sketch(args[0] if args else kwargs["args"])])["time"] = stream.now()
        plain(process, *args, **kwargs)

    module.Popen.__init__ = start


def _tolerant(patch: Callable[[Any], None], module: Any) -> None:
    with suppress(AttributeError):  # This version of the library goes unseen.
        patch(module)


_PATCHES: dict[str, Callable[[Any], None]] = {
    "requests.sessions": lambda module: _wrap(module.Session, "send", _requests),
    "httpx._client": _patch_httpx,
    "urllib.request": lambda module: _wrap(module.OpenerDirector, "open", _urllib),
    "django.test.client": lambda module: _wrap(module.Client, "request", _django),
    "werkzeug.test": lambda module: _wrap(module.Client, "run_wsgi_app", _werkzeug),
    "selenium.webdriver.remote.webdriver": _patch_selenium,
    "playwright.sync_api._generated": _patch_playwright,
    "playwright.async_api._generated": _patch_playwright,
    "subprocess": _patch_subprocess,
}
PATCHES: dict[str, Callable[[Any], None]] = {name: partial(_tolerant, patch) for name, patch in _PATCHES.items()}
