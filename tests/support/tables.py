"""A game as the rows of a platform's tables."""

from tests.support.bulk import sheet


def as_csv(rows, leaving_out=()):
    names = [
        name for name in dict.fromkeys(k for row in rows for k in row) if name not in leaving_out
    ]
    return sheet([names, *([row.get(name, "") for name in names] for row in rows)])


def pool_rows(*deals, game_id="g", start="2026-11-03T10:{:02}:00+05:30", **terms):
    """Each deal is what its players were charged. The one with 0 won. No cards were kept."""
    terms = {"variant": "pool_101", "entry_fee": "100", "rake_percent": "10"} | terms
    return [
        {"game_id": game_id, "deal_no": number, "at": start.format(number), "player": player}
        | {"outcome": "loser" if points else "winner", "points": points}
        | terms
        for number, deal in enumerate(deals, 1)
        for player, points in deal.items()
    ]


def payout_rows(game_id="g", **payouts):
    """Each is an amount, or an amount and a state."""
    return [
        {"game_id": game_id, "player": player}
        | dict(zip(("payout", "state"), paid if isinstance(paid, tuple) else (paid,), strict=False))
        for player, paid in payouts.items()
    ]
