import sys

from rummy_referee_client import Client, models
from rummy_referee_client.api.disputes import audit, replay
from rummy_referee_client.api.hands import validate
from rummy_referee_client.api.settlement import settle_deal, settle_game

base_url = sys.argv[1]
cards = ["AH", "2H", "3H", "5C", "6C", "JK", "9S", "9H", "9D", "KS", "KH", "KD", "KC"]
groups = [cards[:3], cards[3:6], cards[6:9], cards[9:]]

referee = Client(base_url)
verdict = validate.sync(client=referee, body=models.HandRequest(wild_joker="7H", groups=groups))
assert (verdict.valid, verdict.best.deadwood) == (True, [])

seats = [
    models.Seat(id="a", outcome=models.Outcome.SHOW, groups=groups),
    models.Seat(id="b", outcome=models.Outcome.FIRST_DROP),
]
deal = models.DealRequest(wild_joker="7H", point_value="0.50", players=seats)
assert settle_deal.sync(client=referee, body=deal).players[1].amount == "-5.00"

events = [
    models.Event.from_dict({"type": "deal", "winner": "a", "points": {"b": 80}}),
    models.Event(type_=models.EventType.LEAVE, player="b"),
]
game = models.GameRequest(
    variant="pool_101", entry_fee="25", rake_percent="0", players=["a", "b"], events=events
)
assert settle_game.sync(client=referee, body=game).payouts["a"] == "50.00"

record = models.ReplayRequest(
    wild_joker="7H",
    players=["a", "b"],
    hands=models.ReplayRequestHandsType0.from_dict({"a": cards, "b": cards}),
    open_card="2D",
    stock=["4D"],
    moves=[models.Move(move=models.MoveMove.DRAW, player="a", from_=models.MoveFrom.STOCK)],
)
assert replay.sync(client=referee, body=record).state.phase == "discard"

dispute = models.AuditRequest(game=game, ruling=models.Ruling.from_dict({"payouts": {"a": "45"}}))
assert audit.sync(client=referee, body=dispute).differences[0].owed.amount == "5.00"

problem = validate.sync(client=referee, body=models.HandRequest(wild_joker="7H", cards=["1X"]))
assert problem.errors[0].code == "unknown_card"
print("The Python client works.")
