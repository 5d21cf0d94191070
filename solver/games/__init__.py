"""The games and the formats of their matches. This is the one place where either is chosen."""

from collections.abc import Sequence

from solver.cards import Card, Groups
from solver.deal import Deal, Settlement
from solver.errors import Refusal
from solver.games.basic import Basic
from solver.games.game import Game
from solver.games.gin import Gin
from solver.games.gin.match import GinMatch
from solver.games.indian import Indian
from solver.hand import Hand, Verdict
from solver.matches.deals import DealsMatch
from solver.matches.events import DealEvent, Match
from solver.matches.match import MatchInProgress, settlement_of
from solver.matches.pool import PoolMatch
from solver.play.record import PlayersMove, Record, Replay
from solver.rules import Rules
from solver.table import Table

GAMES: dict[str, Game] = {"indian": Indian(), "basic": Basic(), "gin": Gin()}
FORMATS: dict[str, type[MatchInProgress]] = {
    "pool": PoolMatch,
    "deals": DealsMatch,
    "gin": GinMatch,
}
MOVES = sorted(
    dict.fromkeys(move for game in GAMES.values() for move in game.play.moves),
    key=lambda move: not issubclass(move, PlayersMove),
)


def game_of(rules: Rules) -> Game:
    """Return the game that the rules describe: Indian, basic or gin."""
    return GAMES[rules.game]


def check_has_matches(variant: str, rules: Rules) -> None:
    """Refuse a variant whose deals are paid one by one, and never add up to a match."""
    if rules.format not in FORMATS:
        detail = (
            f"A game of {variant} is one deal, so send it to /v1/deals/settle. "
            "This route is for Pool, Deals and gin."
        )
        raise Refusal("not_in_this_game", detail, "variant")


def tie_breaker_rules(rules: Rules) -> Rules:
    """Return the rules of a match's tie-breaker, which are its own if the format has none."""
    return rules.changed(FORMATS[rules.format].in_a_tie_breaker)


class Judge:
    """Judges the deals of a match as they were sent."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.game = rules, game_of(rules)

    def settle(self, event: DealEvent, deal: Deal, *, tie_breaker: bool) -> Settlement:
        """Return who won a deal that came as seats, and what each player pays."""
        return self.game.settle(deal, self.rules, tie_breaker=tie_breaker)

    def replay(self, record: Record, rules: Rules) -> Replay:
        """Play a record up to its first illegal move."""
        return self.game.replay(record, rules)

    def settle_record(self, event: DealEvent, replay: Replay) -> Settlement:
        """Return the settlement of a record that is legal and finished."""
        return settlement_of(replay)


def start_match(match: Match, rules: Rules, judge: Judge | None = None) -> MatchInProgress:
    """Return the match before its first event, in the format that the rules name."""
    return FORMATS[rules.format](match, rules, judge or Judge(rules))


def judge(
    table: Table,
    *,
    cards: Sequence[Card] | None = None,
    groups: Sequence[Sequence[Card]] | None = None,
    table_melds: Sequence[Sequence[Card]] | None = None,
    taken_from_waste: Card | None = None,
    may_discard: bool | None = None,
    open_card: Card | None = None,
) -> Verdict:
    """Judge a hand of the table's game: `groups` as they stand, or `cards` at their best.

    The other arguments are for basic rummy and gin, and mean what they do in a request. A game
    that has no use for one refuses it.

    >>> from solver import VARIANTS, parse_cards, set_table
    >>> hand = parse_cards("AS 2S 3S 7C 8C 9C KC KD KH 5D")
    >>> verdict = judge(set_table(VARIANTS["gin"], None), cards=hand)
    >>> verdict.valid, verdict.score
    (True, 5)
    """
    hand = Hand(
        cards=None if cards is None else tuple(cards),
        groups=_as_groups(groups),
        table_melds=_as_groups(table_melds),
        taken_from_waste=taken_from_waste,
        may_discard=may_discard,
        open_card=open_card,
    )
    if open_card is not None:
        table = table._replace(upcard=open_card)
    return game_of(table.rules).judge_at(table, hand)


def _as_groups(groups: Sequence[Sequence[Card]] | None) -> Groups | None:
    return None if groups is None else tuple(map(tuple, groups))
