"""A static host on loopback, with no special headers, which a test can stop and tamper with."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scorekeeper.phone.site.build import write

PREFIX = "/cards/thirty-one/"


class Host:
    def __init__(self, folder):
        self.folder, self.port, self.asked = folder, 0, []
        # Given a path, returns bytes to send in its place, False to hang up, or None.
        self.tamper = lambda path: None
        self._server = None

    def publish(self, site):
        write(site, self.folder)
        self.asked, self.tamper = [], lambda path: None
        if not self._server:
            self.start()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}{PREFIX}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def do_GET(self):
        if not self.path.startswith(PREFIX):
            return self.send_error(404)
        path = self.path.removeprefix(PREFIX)
        self.host.asked.append(path)
        # Releases that a test builds can be less than a second apart.
        del self.headers["If-Modified-Since"]
        self.path, instead = f"/{path}", self.host.tamper(path)
        if instead is None:
            super().do_GET()
        elif instead is not False:
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path or "index.html"))
            self.end_headers()
            self.wfile.write(instead)
        return None

    def send_error(self, code, *_):
        """Answers with the site's own page, as GitHub Pages does."""
        own = self.host.folder / "404.html"
        page = own.read_bytes() if own.exists() else b""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)

    def log_message(self, *_):
        pass
