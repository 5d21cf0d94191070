"""The right answer for each kind of subject, as claims that a ruling can be held against."""

from collections.abc import Iterable, Iterator

from solver.audit.findings import Case, Claim, JudgedHand, Value
from solver.core.cards import in_a_row
from solver.core.money import Currency
from solver.core.words import count, ordinal
from solver.deal.ledger import Line, Settlement
from solver.deal.winner import NoWinner
from solver.formats.events import MatchState, Status
from solver.games.game import Game
from solver.hand.accounts import of_wrong_show
from solver.hand.verdict import Verdict
from solver.play.record import Replay
from solver.rules import Rules


def of_declarer(game: Game, hand: Verdict) -> Case:
    points, account = game.as_declarer(hand)
    correct = {Claim("valid"): hand.valid, Claim("points"): points}
    return Case(correct, tuple(account), (JudgedHand(None, True, hand),))


def of_loser(game: Game, line: Line) -> Case:
    assert line.hand is not None
    correct = {Claim("valid"): line.hand.valid, Claim("points"): line.points}
    return Case(correct, tuple(game.account(line)), (JudgedHand(None, False, line.hand),))


def of_deal(game: Game, deal: Settlement) -> Case:
    correct: dict[Claim, Value] = {Claim("winner"): deal.winner}
    nets = deal.nets
    for line in deal.lines:
        correct[Claim("points", line.id)] = line.points
        correct[Claim("net", line.id)] = nets[line.id]
        if line.amount is not None:
            correct[Claim("amounts", line.id)] = line.amount
    account = [sentence for line in deal.lines for sentence in game.account(line)]
    if not deal.is_plain:
        account += _among_all(deal)
    currency = deal.stakes.currency if deal.stakes else Currency()
    if deal.stakes and deal.rake is not None:
        value, rake = deal.stakes.point_value, currency.spell(deal.rake)
        less = f", less a rake of {rake}" if deal.rake else ""
        collects = "The winner collects" if deal.is_plain else "Those with a net gain share"
        account.append(f"A point is worth {value:f}. {collects} what the others pay{less}.")
        account += [
            f"For player {line.id}, a point is worth {line.point_value:f}."
            for line in deal.lines
            if line.point_value not in (None, value)
        ]
    return Case(correct, tuple(account), _hands(deal.lines), currency, deal=deal)


def _among_all(deal: Settlement) -> Iterator[str]:
    for line in deal.lines:
        if line.hand and line.value:
            cards = in_a_row(
                sorted(c for c in line.hand.best.cards if c in line.hand.table.value_cards)
            )
            yield (
                f"Player {line.id} holds the value cards {cards}, and collects "
                f"{count(line.value, 'point')} from each other player who was still in."
            )
    for payer, payee, points, basis in deal.transfers:
        if "{payee}" in basis.told:
            yield basis.told.format(payer=payer, payee=payee, points=count(points, "point"))
    for player, net in deal.nets.items():
        way = "gains" if net >= 0 else "loses"
        yield f"In all, player {player} {way} {count(abs(net), 'point')}."


def of_deal_not_won(game: Game, refusal: NoWinner) -> Case:
    """The platform ended the deal on a show that is wrong."""
    account = [sentence for line in refusal.wrong_shows for sentence in game.account(line)]
    account.append("Nobody has won, so play should have gone on. Its result cannot be known.")
    return Case(None, tuple(account), _hands(refusal.wrong_shows))


def of_replay(game: Game, replay: Replay) -> Case:
    if replay.settlement:
        return of_deal(game, replay.settlement)
    account = ["The record ends before anyone has won."]
    if illegal := replay.violation:
        account = [f"The record's {ordinal(illegal.move)} move is illegal. {illegal.detail}"]
    for show in replay.shows:
        if not show.hand.valid:
            account.append(
                f"The {ordinal(show.move)} move, by player {show.player}, is a wrong show."
            )
            account += of_wrong_show(show.hand)
    hands = tuple(JudgedHand(show.player, True, show.hand) for show in replay.shows)
    return Case(None, tuple(account), hands)


def of_match(match: MatchState, rules: Rules) -> Case:
    deals = count(sum(not row.void for row in match.scoreboard), "deal")
    spell = match.currency.spell
    if match.payouts is None:
        return Case(None, (f"After {deals} the game is not finished, so nothing is due yet.",))
    fees, rake, prize = map(spell, (match.prize + match.rake, match.rake, match.prize))
    account = [
        f"The game ended after {deals}. The entry fees come to {fees}, "
        f"and less a rake of {rake} the prize is {prize}."
    ]
    if not match.prize + match.rake:
        account = [f"The game ended after {deals}."]
        account += [f"Player {player.id} ends on {player.told}." for player in match.standings]
    if match.status is Status.VOID:
        account = [f"The game was called off after {deals}, so every fee goes back, with no rake."]
    if match.status is Status.VOID and rules.void_settlement == "share":
        account = [
            f"The game was called off after {deals}. Each player still in gets one fee back, "
            f"and they share the other fees, less a rake of {rake}."
        ]
    correct: dict[Claim, Value] = {}
    for player in match.standings:
        correct[Claim("payouts", player.id)] = paid = match.payouts.get(player.id, 0)
        if match.status is Status.VOID:
            account.append(f"Player {player.id} is due {spell(paid)}.")
        elif player.id in match.payouts and match.prize + match.rake:
            account.append(f"Player {player.id} ends on {player.told}, and is due {spell(paid)}.")
    return Case(correct, tuple(account), (), match.currency)


def _hands(lines: Iterable[Line]) -> tuple[JudgedHand, ...]:
    return tuple(
        JudgedHand(line.id, line.basis.declared_it, line.hand) for line in lines if line.hand
    )
