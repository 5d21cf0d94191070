"""Raise rummy, in which the value of a point climbs as the deal goes on."""

from tests.support.asked import record


def test_in_raise_rummy_each_loser_pays_at_the_value_of_the_moment(api):
    moves = "a miss; b miss; c drop; a miss; b miss; a stock; a show KC"
    climbing = {"point_value": "0.10", "point_value_step": "0.05"}

    def amounts(moves, **more):
        lines = api.answer(*record(moves, **climbing | more))["settlement"]["players"]
        return [(line["amount"], line.get("point_value")) for line in lines]

    assert amounts(moves) == [
        ("4.00", None),
        ("-3.00", "0.20"),
        ("-1.00", "0.10"),
    ]
    assert amounts(moves, point_value_max="0.12")[1] == ("-1.80", "0.12")
    # The starter's seat is passed though it is empty, and the first seat is nothing special.
    assert amounts("b drop; c miss; a miss; c drop", first_player="b")[2] == ("-4.50", "0.15")
    assert amounts("b drop; c miss; a drop", first_player="b")[0] == ("-1.00", "0.10")
