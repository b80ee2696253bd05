import json
import socket
import threading
from http.client import HTTPConnection

from nutrition_site import servers

ERROR = {"status": "error", "error": "too_large", "message": "A file can have 200 MB."}
SIZE = str(210 * 1024**2)


def test_waitress_refuses_a_huge_upload_in_the_apis_shape():
    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=servers.run_waitress, args=[object(), listener, 1], daemon=True).start()
    connection = HTTPConnection(*listener.getsockname(), timeout=30)
    connection.request("POST", "/api/v1/meals/import", headers={"Content-Length": SIZE})
    response = connection.getresponse()
    assert (response.status, json.load(response)) == (413, ERROR)


def test_gunicorn_does_so_without_reading_it():
    statuses = []
    environ = {"CONTENT_LENGTH": SIZE, "PATH_INFO": "/api/v1/meals/import"}
    [body] = servers.with_content_length(None)(environ, lambda status, _headers: statuses.append(status))
    assert (statuses, json.loads(body)) == (["413 Content Too Large"], ERROR)
