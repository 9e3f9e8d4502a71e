"""The local server behind the three pages."""

import mimetypes
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from flask import Flask, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from bot.app.label import Labeller, UndoableStore
from bot.errors import BadInput
from bot.web import failures, guards, kept, label, play, solve
from bot.web.secret import new_secret, require_secret

LOOPBACK = "127.0.0.1"
STOP_CHECK_S = 0.05  # how soon the server notices that it should stop


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """Log nothing: the terminal is the command's, and a request's line may hold control characters."""


@dataclass(frozen=True)
class Site:
    """What the pages work with."""

    labeller: Labeller = field(default_factory=lambda: Labeller(UndoableStore()))
    model: Path | None = None
    lang: str = "auto"
    on_finish: Callable[[], None] | None = None  # gives the labeller a Finish button, which calls this
    secret: str = field(default_factory=new_secret, repr=False)  # that all but the practice game needs


def make_app(site: Site) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says text/plain, which modules refuse
    app = Flask(__name__)
    guards.install(app)
    require_secret(app, site.secret)
    failures.install(app)
    app.after_request(_with_its_file_closed)
    app.register_blueprint(play.routes)
    app.register_blueprint(solve.routes(site.model, site.lang))
    app.register_blueprint(kept.routes())
    app.register_blueprint(label.routes(site.labeller, site.on_finish))
    return app


def _with_its_file_closed(response: Response) -> Response:
    """Read a file's response whole. Werkzeug's server leaves the file open if the browser hangs up early."""
    if response.direct_passthrough:
        with response:
            response.make_sequence()
    return response


@contextmanager
def serve(port: int = 0, site: Site | None = None) -> Iterator[str]:
    """Serve from a background thread, and yield the base URL. Port 0 is any free one."""
    app = make_app(site or Site())
    with _listen(port) as listener:
        server = make_server(LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=listener.fileno())
        thread = threading.Thread(target=server.serve_forever, args=(STOP_CHECK_S,), daemon=True)
        thread.start()
        try:
            yield "http://{}:{}".format(*listener.getsockname())
        finally:
            server.shutdown()
            thread.join()


def _listen(port: int) -> socket.socket:
    """Return a listening socket. Werkzeug would print its own advice and exit if it had to bind a busy port."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise BadInput(f"Port {port} is in use, or not open to you. Choose another with --port.") from error
