"""Some tables keep a winner's points won, on a row whose outcome says only how the deal ended."""

import json

import pytest

from tests.support.client import SHOW
from tests.support.gin import DEFENDS, KNOCKS_ON_5

UNDERCUT = KNOCKS_ON_5.replace("5D", "8H")
LOSES_23 = "3H 4H 5H | 5D 6D 7C | 2D 2C 2S | 8D 5C KS 7S"


@pytest.mark.parametrize(
    ("table", "rows", "finding"),
    [
        ("gin,", [("knock", KNOCKS_ON_5, 1), ("loser", DEFENDS, 1)], "upheld"),
        ("gin,", [("knock", KNOCKS_ON_5, 2), ("loser", DEFENDS, 1)], "overturned"),
        ("gin,", [("knock", UNDERCUT, 27), ("winner", DEFENDS, 27)], "upheld"),
        ("gin,", [("knock", UNDERCUT, 27), ("in_play", DEFENDS, 0)], "upheld"),
        ("gin,", [("knock", UNDERCUT, 27), ("loser", DEFENDS, 27)], "overturned"),
        ("gin,", [("knock", UNDERCUT, 27), ("in_play", DEFENDS, 27)], None),
        ("basic,", [("went_out", "", 12), ("in_play", "KS 2H", 12)], "upheld"),
        ("points,7H", [("show", " | ".join(SHOW), 23), ("loser", LOSES_23, 23)], "upheld"),
        ("points,7H", [("show", " | ".join(SHOW), 80), ("loser", LOSES_23, 23)], "overturned"),
    ],
)
def test_points_are_winnings_only_where_the_other_rows_say_so(cli, table, rows, finding):
    lines = [
        f"d,{who},{table},{','.join(map(str, row))}" for who, row in zip("ab", rows, strict=True)
    ]
    text = "\n".join(["deal_id,player,variant,wild_joker,outcome,hand,points", *lines])
    answer = json.loads(cli("audit", "-", "--workers", 1, "--format", "jsonl", input=text).stdout)
    assert answer.get("finding") == finding
    assert finding or "as winner or loser" in str(answer)
