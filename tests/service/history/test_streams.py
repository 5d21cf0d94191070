"""`audit -` on a slow stream, as a real process."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.bulk import rows_in
from tests.support.disputes import DEAL
from tests.support.server import COMMAND, PATIENCE


@pytest.mark.parametrize("workers", ["1", "2"])
def test_each_request_is_answered_before_the_next_and_a_contradicted_one_is_not_paid(
    tmp_path, workers
):
    command = [*COMMAND, "audit", "-", "--workers", workers, "--refunds", tmp_path / "list.csv"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ThreadPoolExecutor(1) as reader, subprocess.Popen(command, text=True, **pipes) as run:
        try:
            findings = []
            for name, charged in (("d1", 10), ("d2", 30), ("d3", 30), ("d2", 40)):
                request = {"id": name, "deal": DEAL, "ruling": {"points": {"c": charged}}}
                print(json.dumps(request), end="\n\n", file=run.stdin, flush=True)
                answer = json.loads(reader.submit(run.stdout.readline).result(PATIENCE))
                findings.append(answer.get("finding", "error"))
            said = run.communicate(timeout=PATIENCE)[1]
        finally:
            run.kill()
    assert findings == ["upheld", "overturned", "overturned", "error"]
    assert {row["id"] for row in rows_in(tmp_path / "list.csv")} == {"d3"}
    assert "its sums are withdrawn" in said
