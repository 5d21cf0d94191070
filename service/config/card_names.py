"""The platform's own names and numbers for cards, from a TOML file."""

from service.config.variants import read_toml
from solver.cards import Card
from solver.errors import Refusal, quoted, within
from solver.notation import STANDARD, parse_card


def read_card_names(data: bytes) -> dict[str, Card]:
    names = {}
    for name, standard in read_toml(data).items():
        with within(name):
            if not isinstance(standard, str):
                detail = f'Write "NAME" = "AS", with both in quotes, not {quoted(standard)}.'
                raise Refusal("wrong_type", detail)
            if not name or name != name.strip():
                raise Refusal(
                    "unknown_value", "A name cannot be empty, or start or end in a space."
                )
            names[name] = card = parse_card(standard)
            if STANDARD.get(name, card) != card:
                detail = f"{name} is the standard name of another card, which answers use."
                raise Refusal("duplicate_id", detail)
    return names
