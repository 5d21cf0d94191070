"""`rummy-referee serve` as a real process on loopback."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager

COMMAND = [sys.executable, "-c", "from service.cli import main; main()"]
PATIENCE = 30  # Seconds. Only a hang takes this long, so no test here measures speed.


def eventually(probe):
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


def as_sent(path, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(data)}\r\n\r\n"
    return head.encode() + data


def until_closed(client):
    return b"".join(iter(lambda: client.recv(65536), b""))


class Server:
    def __init__(self, process, folder):
        self.process, self._folder = process, folder
        self.port = int(eventually(lambda: re.findall(r"Listening at: \S+:(\d+)", self.errors))[0])
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return (self._folder / "errors").read_text()

    @property
    def log(self):
        """Lines are written a moment later, so this waits for that of a request of its own."""
        file, mark = self._folder / "log", f"mark-{time.monotonic_ns()}"
        if self.process.poll() is None:
            with closing(self.connection()) as connection:
                connection.request("GET", "/healthz", headers={"X-Request-ID": mark})
                connection.getresponse()
            eventually(lambda: mark in file.read_text())
        return [json.loads(line) for line in file.read_text().splitlines() if '"mark-' not in line]

    def metric(self, series):
        [value] = re.findall(rf"^{re.escape(series)} (\S+)", self.request("/metrics")[1], re.M)
        return float(value)

    @property
    def workers(self):
        return list(map(int, re.findall(r"Booting worker with pid: (\d+)", self.errors)))

    def socket(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, path, body=None):
        """The status and the text. A body that is an iterator goes in chunks."""
        data = json.dumps(body) if isinstance(body, dict) else body
        with closing(self.connection()) as connection:
            connection.request("GET" if body is None else "POST", path, data)
            response = connection.getresponse()
            return response.status, response.read().decode()


@contextmanager
def serving(folder, *options, through=(), run=COMMAND, **environment):
    command = [*through, *run, "serve", "--bind", "127.0.0.1:0", "--workers", "1", *options]
    with (
        (folder / "log").open("w") as log,
        (folder / "errors").open("w") as errors,
        subprocess.Popen(
            command,
            stdout=log,
            stderr=errors,
            env=os.environ | environment,
            cwd=folder,
            start_new_session=True,
        ) as process,
    ):
        try:
            server = Server(process, folder)
            assert server.request("/readyz")[0] == 200
            yield server
        finally:
            process.terminate()
