"""Asks a server that is starting, and whose log is the argument, for a verdict and its pages."""

import json
import re
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

log = Path(sys.argv[1])
for _ in range(150):
    time.sleep(0.2)
    if listening := re.search(r"Listening at: (http://127\.0\.0\.1:\d+)", log.read_text()):
        break
else:
    sys.exit(f"The server did not start:\n{log.read_text()}")


def fetch(path: str, body: bytes | None = None) -> str:
    with build_opener(ProxyHandler({})).open(listening[1] + path, body, timeout=30) as response:
        return response.read().decode()


hand = {"wild_joker": "7H", "cards": "AH 2H 3H 5C 6C JK 9S 9H 9D KS KH KD 4C"}
assert json.loads(fetch("/v1/hands/validate", json.dumps(hand).encode()))["valid"] is True
for language in ("hi", "te", "ta"):
    asked = json.dumps({"hand": hand, "ruling": {"points": 80}}).encode()
    report = fetch(f"/v1/audits?report=true&language={language}", asked)
    assert f'<html lang="{language}"' in report
    assert "is wrong" not in report, language
for path, expected in {
    "/openapi.yaml": "openapi: 3.1",
    "/": "Dispute desk",
    "/static/main.js": "import",
    "/docs/swagger-ui.css": ".swagger-ui",
    "/metrics": 'rummy_verdicts_total{variant="points",verdict="valid"} 1.0',
}.items():
    assert expected in fetch(path), path
