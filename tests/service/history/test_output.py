"""Where the results of an audit are written, and what they cannot do there."""

import json

from tests.support.bulk import LINE
from tests.support.client import VALID
from tests.support.shell import shell


def test_appending_to_its_own_input_is_refused(tmp_path):
    (tmp_path / "in").write_text(LINE)
    assert shell('"$@" >>in', tmp_path, "audit", "in").returncode == 2
    assert shell('"$@" <in >>in', tmp_path, "audit", "-").returncode == 2
    assert (tmp_path / "in").read_text() == LINE


def test_a_dash_is_standard_output_and_a_files_ending_is_its_format(tmp_path):
    (tmp_path / "in").write_text(LINE)
    assert json.loads(shell('"$@"', tmp_path, "audit", "in", "-o", "-").stdout)["line"] == 1
    shell('"$@"', tmp_path, "audit", "in", "-o", "x.csv")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["in", "x.csv"]
    assert (tmp_path / "x.csv").read_text("utf-8-sig").startswith('"line","id"')


def test_an_id_cannot_command_the_terminal(cli):
    nasty = "\x1b]0;title\x07\x9b2J\u202e"
    lines = [{"id": nasty, "hand": VALID, "ruling": {"valid": False}}, {"hand": VALID, nasty: 1}]
    said = cli(
        "audit", "-", "--format", "csv", "--workers", 1, input="\n".join(map(json.dumps, lines))
    )
    assert "title" in said.stdout
    assert not set(said.stdout + said.stderr) & set("\x1b\x07\x9b\u202e")
