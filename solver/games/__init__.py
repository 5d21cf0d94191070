"""The games and the formats of their matches. This is the one place where either is chosen."""

from solver.core.refusal import Refusal
from solver.deal.ledger import Settlement
from solver.deal.seats import Deal
from solver.formats.deals import DealsMatch
from solver.formats.events import DealEvent, Match
from solver.formats.match import MatchInProgress
from solver.formats.pool import PoolMatch
from solver.formats.records import settlement_of
from solver.games.basic import Basic
from solver.games.game import Game
from solver.games.gin import Gin
from solver.games.gin.match import GinMatch
from solver.games.indian import Indian
from solver.play.moves import PlayersMove
from solver.play.record import Record, Replay
from solver.rules import Rules

GAMES: dict[str, Game] = {"indian": Indian(), "basic": Basic(), "gin": Gin()}
FORMATS: dict[str, type[MatchInProgress]] = {
    "pool": PoolMatch,
    "deals": DealsMatch,
    "gin": GinMatch,
}
MOVES = sorted(
    dict.fromkeys(move for game in GAMES.values() for move in game.play.handlers),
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
