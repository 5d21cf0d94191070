"""The guide to the exam, run with the scorer in examples/exam."""

import doctest
import os
import shutil
import subprocess
import sysconfig

import pytest

from tests.manual.pages import blocks
from tests.support.contract import ROOT

pytestmark = pytest.mark.slow
GUIDE = ROOT / "docs" / "guides" / "examine-a-scorer.md"


def test_the_guide_finds_the_planted_bug_and_the_mended_scorer_passes(node, tmp_path):
    shutil.copytree(ROOT / "examples" / "exam", tmp_path / "examples" / "exam")
    steps = [*blocks(GUIDE, "sh"), *blocks(GUIDE, "bash")]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def follow_the_guide():
        command = ["sh", "-ec", "".join(commands for commands, *_ in steps)]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )

    ran = follow_the_guide()
    assert ran.returncode == 1
    assert doctest.OutputChecker().check_output(steps[-1][2], ran.stderr, doctest.ELLIPSIS), (
        ran.stderr
    )

    scorer = tmp_path / "examples" / "exam" / "scorer.mjs"
    scorer.write_text(scorer.read_text().replace(" && low.includes(13)", ""))
    assert follow_the_guide().returncode == 0
