"""The right answer for each kind of subject, as claims that a ruling can be held against."""

from collections.abc import Iterable

from solver.audit.accounts import of_line, of_wrong_show
from solver.audit.findings import Case, Claim, JudgedHand, Value
from solver.replay.record import Replay
from solver.settlement.deal import Charge, Line, NoWinner, Settlement, losing_hand
from solver.settlement.events import GameState
from solver.settlement.money import Currency
from solver.verdict import Verdict
from solver.words import count


def of_declarer(hand: Verdict) -> Case:
    if hand.table.rules.melds_on_table:
        can = "can" if hand.valid else "cannot"
        account = (f"The player {can} go out.", *(reason.detail for reason in hand.reasons))
    else:
        basis = Charge.VALID_SHOW if hand.valid else Charge.WRONG_SHOW
        account = tuple(of_line(Line("", hand.penalty, basis, hand)))
    correct = {Claim("valid"): hand.valid, Claim("points"): hand.penalty}
    return Case(correct, account, (JudgedHand(None, True, hand),))


def of_loser(hand: Verdict) -> Case:
    points, basis = losing_hand(hand)
    correct = {Claim("valid"): hand.valid, Claim("points"): points}
    account = tuple(of_line(Line("", points, basis, hand)))
    return Case(correct, account, (JudgedHand(None, False, hand),))


def of_deal(deal: Settlement) -> Case:
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    for line in deal.lines:
        correct[Claim("points", line.id)] = line.points
        if line.amount is not None:
            correct[Claim("amounts", line.id)] = line.amount
    account = [sentence for line in deal.lines for sentence in of_line(line)]
    currency = deal.stakes.currency if deal.stakes else Currency()
    if deal.stakes and deal.rake is not None:
        value, rake = deal.stakes.point_value, currency.spell(deal.rake)
        less = f", less a rake of {rake}" if deal.rake else ""
        account.append(
            f"A point is worth {value:f}. The winner collects what the others pay{less}."
        )
    return Case(correct, tuple(account), _hands(deal.lines), currency)


def of_deal_not_won(refusal: NoWinner) -> Case:
    """The platform ended the deal on a show that is wrong."""
    account = [sentence for line in refusal.wrong_shows for sentence in of_line(line)]
    account.append("Nobody has won, so play should have gone on. Its result cannot be known.")
    return Case(None, tuple(account), _hands(refusal.wrong_shows))


def of_replay(replay: Replay) -> Case:
    if replay.settlement:
        return of_deal(replay.settlement)
    account = ["The record ends before anyone has won."]
    if illegal := replay.violation:
        account = [
            f"Move {illegal.move} of the record, counting from 0, is illegal. {illegal.detail}"
        ]
    for show in replay.shows:
        if not show.hand.valid:
            account.append(f"The show by player {show.player} at move {show.move} is wrong.")
            account += of_wrong_show(show.hand)
    hands = tuple(JudgedHand(show.player, True, show.hand) for show in replay.shows)
    return Case(None, tuple(account), hands)


def of_game(game: GameState) -> Case:
    deals, spell = count(len(game.scoreboard), "deal"), game.currency.spell
    if game.payouts is None:
        return Case(None, (f"After {deals} the game is not finished, so nothing is due yet.",))
    account = [
        f"The game ended after {deals}. The entry fees come to {spell(game.prize + game.rake)}, "
        f"and less a rake of {spell(game.rake)} the prize is {spell(game.prize)}."
    ]
    correct: dict[Claim, Value] = {}
    for player in game.standings:
        correct[Claim("payouts", player.id)] = paid = game.payouts.get(player.id, 0)
        if player.id in game.payouts:
            ended = count(player.total, "chip" if game.deals else "point")
            if len(game.payouts) > 1:
                ended += f" with {count(player.drops_left or 0, 'drop')} left"
            account.append(f"Player {player.id} ends on {ended}, and is due {spell(paid)}.")
    return Case(correct, tuple(account), (), game.currency)


def _hands(lines: Iterable[Line]) -> tuple[JudgedHand, ...]:
    shows = (Charge.VALID_SHOW, Charge.WRONG_SHOW)
    return tuple(JudgedHand(line.id, line.basis in shows, line.hand) for line in lines if line.hand)
