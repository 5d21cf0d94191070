"""Who sits at the table."""

from collections.abc import Collection, Sequence

from solver.refusal import Refusal, Step, quoted
from solver.rules import Rules
from solver.words import listed


def check_seating(players: Sequence[str], rules: Rules, *id_field: Step) -> None:
    if not 2 <= len(players) <= rules.max_players:
        seats = "2" if rules.max_players == 2 else f"2 to {rules.max_players}"
        detail = f"This game seats {seats} players, not {len(players)}."
        raise Refusal("wrong_player_count", detail, "players")
    for seat, player in enumerate(players):
        if player in players[:seat]:
            detail = f"Two players have the id {quoted(player)}."
            raise Refusal("duplicate_id", detail, "players", seat, *id_field)


def check_seated(player: str, players: Collection[str], *path: Step) -> None:
    if player not in players:
        detail = f"No player has the id {quoted(player)}. There are {listed(map(quoted, players))}."
        raise Refusal("unknown_player", detail, *path)


def why_no_drops(rules: Rules, players: int) -> str | None:
    """Why nobody may drop in a deal among so many players, if that is so."""
    if not rules.drops_allowed:
        return "These rules allow no drops."
    if rules.format == "deals" and 2 in (players, rules.deals):
        return "Deals has no drops with two players or two deals."
    return None
