"""The web servers behind `weekplate serve`: waitress for one process, and gunicorn for several."""

import json
import socket
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask

from planner.actions.importing.imports import too_large_upload
from planner.core import limits

MOST_BODY_BYTES = limits.UPLOAD_BYTES + 1024**2
_CHUNK_BYTES = 1024**2


def run_waitress(application: WSGIApplication, listener: socket.socket, threads: int) -> None:
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=threads,
        ident="Weekplate",
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=MOST_BODY_BYTES,
        clear_untrusted_proxy_headers=False,  # `nutrition_site.proxy` judges them
    )
    server.channel_class = _Channel
    server.run()


class _ErrorTask(ErrorTask):  # type: ignore[misc]
    """Waitress refuses a body that is too large before the site sees it."""

    def execute(self) -> None:
        if self.request.error.code == 413:
            self.request.error.to_response = lambda _ident: too_large(self.request.path)
        super().execute()


class _Channel(HTTPChannel):  # type: ignore[misc]
    error_task_class = _ErrorTask


def too_large(path: str) -> tuple[str, list[tuple[str, str]], bytes]:
    """The status, headers and body of the refusal, in the API's shape for the API."""
    refusal = too_large_upload()
    body, kind = refusal.message, "text/plain"
    if path.startswith("/api/"):
        error = {"status": "error", "error": refusal.code, "message": refusal.message}
        body, kind = json.dumps(error), "application/json"
    return "413 Content Too Large", [("Content-Type", f"{kind}; charset=utf-8")], body.encode()


def run_gunicorn(application: WSGIApplication, listener: socket.socket, threads: int, processes: int) -> None:
    from gunicorn.app.base import BaseApplication  # Windows has none

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": processes,
        "worker_class": "gthread",
        "threads": threads,
        "graceful_timeout": 5,
        "keepalive": 0,  # a kept connection stays with its process, which leaves the others idle
        "limit_request_line": 8190,
        "secure_scheme_headers": {},  # `nutrition_site.proxy` judges them
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Server(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return with_content_length(application)

    Server().run()


def with_content_length(application: WSGIApplication) -> WSGIApplication:
    """Django reads a chunked body as empty. Waitress measures one for it, and gunicorn does not."""

    def within_limit(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if int(environ.get("CONTENT_LENGTH") or 0) <= MOST_BODY_BYTES:
            return application(environ, start_response)
        status, headers, body = too_large(environ["PATH_INFO"])
        start_response(status, headers)
        return [body]

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" not in environ:
            return within_limit(environ, start_response)
        with SpooledTemporaryFile(_CHUNK_BYTES) as body:
            while body.tell() <= MOST_BODY_BYTES and (chunk := environ["wsgi.input"].read(_CHUNK_BYTES)):
                body.write(chunk)
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return within_limit(environ, start_response)

    return respond
