"""`rummy-referee` as a real process, under a shell's redirections and limits."""

import subprocess

from tests.support.server import COMMAND, PATIENCE


def shell(line, folder, *arguments):
    command = ["sh", "-c", line, "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=PATIENCE)
