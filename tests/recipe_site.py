"""A recipe site on this machine, for tests of fetching."""

import gzip
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from planner.core import limits
from tests.core.formats.samples import SOUP, page_with, photo

PAGE = page_with(SOUP | {"image": "/soup.png"}).encode()


def only_loopback(address):
    return str(address) == "127.0.0.1"


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        packed = {"Content-Encoding": "gzip"}
        answers = {
            "/soup": lambda: self.answer(200, packed, gzip.compress(PAGE)),
            "/soup.png": lambda: self.answer(200, {}, photo()),
            "/moved": lambda: self.answer(302, {"Location": "/soup"}),
            "/round": lambda: self.answer(302, {"Location": "/round"}),
            "/to-a-file": lambda: self.answer(302, {"Location": "file:///soup.html"}),
            "/long": lambda: self.answer(200, {}, b" " * (limits.PAGE_BYTES + 1)),
            "/bomb": lambda: self.answer(200, packed, gzip.compress(b" " * (limits.PAGE_BYTES + 1))),
            "/drip": self.drip,
        }
        with suppress(OSError):
            answers.get(self.path, lambda: self.answer(404, {}))()

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def drip(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        while True:
            self.wfile.write(b"x")
            time.sleep(0.02)

    def log_message(self, *args):
        pass


@contextmanager
def recipe_site(certificate=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.asked, server.url = [], f"http{'s' if certificate else ''}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
