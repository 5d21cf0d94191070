"""The command that judges one hand."""

import re
from collections.abc import Iterator
from textwrap import wrap

import click

from service import cell_parsers
from service.cli.errors import BadInput, language_option, reported
from service.config import Config
from service.judging import VALIDATE
from service.schemas.problems import problem_of
from service.strict_json import Json, dumps
from solver.cards import NAMES
from solver.errors import Refusal
from solver.games import game_of
from solver.hand import Distance
from solver.messages import Name, Plural, Points, _, speaking
from solver.notation import reading_names


@click.command()
@click.argument("hand", nargs=-1, required=True)
@click.option("--wild", metavar="CARD", help="The cut card, a bare rank, or none (wild_joker).")
@click.option("--second-wild", metavar="CARD", help="two_joker: the second cut, or none if closed.")
@click.option("--variant", default="points", show_default=True)
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Override a setting.")
@click.option("--may-discard/--no-discard", default=None, help="basic: has the player drawn?")
@click.option("--table-melds", metavar="GROUPS", help="basic, gin: the melds on the table.")
@click.option(
    "--lay-off", "lay_offs", multiple=True, metavar="N:CARDS", help="gin: on the Nth of those."
)
@click.option("--taken-from-waste", metavar="CARD", help="basic, gin: the card just taken.")
@click.option("--open-card", metavar="CARD", help="oklahoma_gin: the first upcard.")
@language_option
@click.option("--json", "as_json", is_flag=True, help="Print what the HTTP service would answer.")
def check(
    hand: tuple[str, ...],
    wild: str | None,
    second_wild: str | None,
    variant: str,
    rules: tuple[str, ...],
    may_discard: bool | None,
    table_melds: str | None,
    lay_offs: tuple[str, ...],
    taken_from_waste: str | None,
    open_card: str | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Judge one HAND, such as "AH 2H 3H | 5C 6C JK | 9S 9H 9D | KS KH KD KC".

    Groups are parted by |, commas or brackets. Ungrouped cards are judged at their best.
    Exits with 0 for a valid hand, 1 for an invalid one, and 2 for bad input.
    """
    with reported(), reading_names((config := Config.without_keys()).card_names):
        melds = table_melds and cell_parsers.melds(table_melds)
    given = {
        "may_discard": may_discard,
        "table_melds": melds,
        "lay_offs": list(map(_lay_off, lay_offs)) or None,
        "taken_from_waste": taken_from_waste,
        "open_card": open_card,
    }
    cuts = {"wild_joker": wild, "second_wild_joker": second_wild}
    request = (
        {"variant": variant, "rules": cell_parsers.settings(rules), "text": " ".join(hand)}
        | {name: value for name, value in given.items() if value is not None}
        | {name: cell_parsers.or_none(cut) for name, cut in cuts.items() if cut is not None}
    )
    with reported(), speaking(config.languages.get(language)):
        try:
            judgement = VALIDATE.run(request, config)
        except Refusal as refusal:
            if as_json:
                click.echo(dumps(problem_of(refusal)))
            if refusal.faults[0].code == "required" and (cut := refusal.faults[0].path[0]) in cuts:
                option = "--wild" if cut == "wild_joker" else "--second-wild"
                raise BadInput(
                    f"{option} is required: the cut card, a bare rank, or none."
                ) from None
            raise
        answer = judgement.answer
        if as_json:
            click.echo(dumps(answer))
        else:
            miss = game_of(judgement.rules).near_miss(judgement.result)
            click.echo("\n".join([*_in_lines(answer), *_how_near(miss)]))
    raise SystemExit(0 if answer["valid"] else 1)


def _lay_off(text: str) -> Json:
    if not (found := re.fullmatch(r"\s*([1-9][0-9]?)\s*:(.+)", text)):
        raise BadInput(f"--lay-off takes a meld's number from 1, a colon and cards, not {text!r}.")
    return {"meld": int(found[1]) - 1, "cards": found[2].strip()}


def _in_lines(answer: Json) -> Iterator[str]:
    said = [_("Valid.") if answer["valid"] else _("Not valid.")]
    if "special_show" in answer:
        said.append(_("It is a special show of {cards}.", cards=Name(answer["special_show"])))
    if answer["penalty"]:
        said.append(_("Declaring it costs {points}.", points=Points(answer["penalty"])))
    yield " ".join(said)
    if answer["value"]:
        yield _(
            "Its value cards collect {value} from each other player who is still in.",
            value=answer["value"],
        )
    yield from (f"  - {reason['detail']}" for reason in answer["reasons"])
    declared, best = answer.get("declared"), answer["best"]
    if declared:
        yield from _arrangement(_("As grouped"), declared)
    if not declared or not declared["valid"]:
        yield from _arrangement(_("At its best"), best)


def _how_near(miss: Distance | None) -> Iterator[str]:
    if miss is None:
        return
    if miss.cards_away is None:
        yield "\n" + _("No show could be reached from this hand.")
        return
    away = Plural(
        "This hand was {n} card away from a show.",
        "This hand was {n} cards away from a show.",
        miss.cards_away,
    )
    yield f"\n{away}"
    if miss.outs:
        outs = " ".join(f"{NAMES[card]}\N{MULTIPLICATION SIGN}{n}" for card, n in miss.outs.items())
        yield from wrap(_("Cards that would have brought it nearer: {cards}", cards=outs), 100)


def _arrangement(title: str, hand: Json) -> Iterator[str]:
    rows = []
    for group in hand["groups"]:
        about = [str(Name(group["kind"]))]
        if "stands_for" in group:
            about.append(_("as {card}", card=" ".join(group["stands_for"])))
        if group["counted"]:
            about.append(_("counts {score}", score=group["counted"]))
        rows.append((group["cards"], ", ".join(about)))
    rows += [
        (each["cards"], _("laid off on meld {number}", number=each["meld"] + 1))
        for each in hand.get("lay_offs", ())
    ]
    left = _("left over, counts {score}", score=sum(hand.get("deadwood_points", ())))
    rows.append((hand.get("deadwood"), left))
    rows.append((hand.get("discard") and [hand["discard"]], _("discarded")))
    shown = [(" ".join(cards), about) for cards, about in rows if cards]
    width = max(len(cards) for cards, about in shown)
    score = _("score {score}", score=hand["score"])
    if hand["valid"]:
        score = _("valid, {score}", score=score)
    elif hand["basis"] == "full_count":
        score = _("{score} (the full count)", score=score)
    yield f"\n{title}: {score}"
    yield from (f"  {cards:{width}}  {about}" for cards, about in shown)
