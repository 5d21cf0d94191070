"""The `RUMMY_*` environment variables. A mistake in one stops the start."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from babel.numbers import is_currency
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from service.config.card_names import read_card_names
from service.config.variants import with_house_variants
from service.language.languages import Languages
from service.language.po_files import read_languages
from service.operations.operation import Letterhead, OperatorConfig
from service.receipts.keys import (
    ALGORITHMS,
    USUAL_ALGORITHM,
    PublicKeys,
    by_id,
    read_private_key,
    read_public_keys,
)
from service.schemas.problems import for_a_person
from solver.cards import Card
from solver.errors import Refusal, listed, quoted
from solver.rules import Rules
from solver.rules.variants import VARIANTS

T = TypeVar("T")

_OF_THE_LETTERHEAD = ("RUMMY_OPERATOR_NAME", "RUMMY_SUPPORT_CONTACT", "RUMMY_CURRENCY")
VARIABLES = (
    "RUMMY_ALLOW_ANONYMOUS",
    "RUMMY_API_KEYS",
    "RUMMY_BIND",
    "RUMMY_CARD_NAMES_FILE",
    "RUMMY_CLIENT_TIMEOUT",
    "RUMMY_IDLE_TIMEOUT",
    "RUMMY_LANGUAGES_DIR",
    "RUMMY_PUBLIC_KEYS_FILE",
    "RUMMY_SIGNING_ALGORITHM",
    "RUMMY_SIGNING_KEY_FILE",
    "RUMMY_VARIANTS_FILE",
    "RUMMY_WORKERS",
    *_OF_THE_LETTERHEAD,
)
_API_KEY = re.compile(r"[!-~]+")


class ConfigError(Exception):
    pass


@dataclass(frozen=True)
class Config:
    variants: Mapping[str, Rules] = field(default_factory=lambda: VARIANTS)
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    signing_key: Ed25519PrivateKey | None = field(default=None, repr=False)
    other_keys: PublicKeys = field(default_factory=dict)
    card_names: Mapping[str, Card] = field(default_factory=dict)
    languages: Languages = field(default_factory=Languages)
    letterhead: Letterhead = field(default_factory=Letterhead)
    signing_algorithm: str = USUAL_ALGORITHM
    allows_anonymous: bool = False

    @classmethod
    def from_environment(cls) -> "Config":
        operator = operator_config_from_environment()
        return cls(
            operator.variants,
            _api_keys(),
            _from_file("RUMMY_SIGNING_KEY_FILE", read_private_key),
            _from_file("RUMMY_PUBLIC_KEYS_FILE", read_public_keys) or {},
            operator.card_names,
            operator.languages,
            operator.letterhead,
            signing_algorithm_from_environment(),
            _allows_anonymous(),
        )

    @property
    def is_for_loopback_alone(self) -> bool:
        return not (self.api_keys or self.allows_anonymous)

    @property
    def operator(self) -> OperatorConfig:
        return OperatorConfig(self.variants, self.card_names, self.languages, self.letterhead)

    @property
    def public_keys(self) -> PublicKeys:
        signing = [self.signing_key.public_key()] if self.signing_key else []
        return by_id(signing) | self.other_keys


def operator_config_from_environment() -> OperatorConfig:
    _check_names()
    return OperatorConfig(
        _from_file("RUMMY_VARIANTS_FILE", with_house_variants) or dict(VARIANTS),
        _from_file("RUMMY_CARD_NAMES_FILE", read_card_names) or {},
        _from_path("RUMMY_LANGUAGES_DIR", read_languages) or Languages(),
        _letterhead(),
    )


def signing_algorithm_from_environment() -> str:
    _check_names()
    name = os.environ.get("RUMMY_SIGNING_ALGORITHM", USUAL_ALGORITHM)
    if name not in ALGORITHMS:
        takes = listed(ALGORITHMS, "or")
        raise ConfigError(f"RUMMY_SIGNING_ALGORITHM takes {takes}, not {quoted(name)}.")
    return name


def _letterhead() -> Letterhead:
    name, contact, currency = (os.environ.get(each, "").strip() for each in _OF_THE_LETTERHEAD)
    for variable, text in zip(_OF_THE_LETTERHEAD, (name, contact), strict=False):
        if re.search(r"[\ud800-\udfff]", text):  # Python's mark for bytes that it cannot decode.
            raise ConfigError(f"{variable} is not UTF-8.")
    if currency and not is_currency(currency.upper()):
        raise ConfigError(f"RUMMY_CURRENCY takes a code such as INR, not {quoted(currency)}.")
    return Letterhead(name or None, contact or None, currency.upper() or None)


def _check_names() -> None:
    """A misspelt setting would be ignored. A name unlike ours is for another program."""
    ours = [name.removeprefix("RUMMY_") for name in VARIABLES]
    for name in os.environ.keys() - VARIABLES:
        if name.startswith("RUMMY_") and (near := get_close_matches(name[6:], ours, 1, 0.75)):
            raise ConfigError(f"{name} is not a setting. The nearest is RUMMY_{near[0]}.")


def _allows_anonymous() -> bool:
    value = os.environ.get("RUMMY_ALLOW_ANONYMOUS", "false")
    if value.lower() not in ("true", "false"):
        raise ConfigError(f"RUMMY_ALLOW_ANONYMOUS takes true or false, not {quoted(value)}.")
    return value.lower() == "true"


def _api_keys() -> tuple[str, ...]:
    if (value := os.environ.get("RUMMY_API_KEYS")) is None:
        return ()
    keys = tuple(key.strip() for key in value.split(","))
    for place, key in enumerate(keys, 1):
        if not _API_KEY.fullmatch(key):
            raise ConfigError(
                f"RUMMY_API_KEYS: key {place} is empty, or has a space or a character outside "
                "ASCII. Give keys parted by commas, or unset it to serve without any."
            )
    return keys


def _from_file(variable: str, read: Callable[[bytes], T]) -> T | None:
    return _from_path(variable, lambda path: read(path.read_bytes()))


def _from_path(variable: str, read: Callable[[Path], T]) -> T | None:
    if (path := os.environ.get(variable)) is None:
        return None
    if not path.strip() or "\n" in path or "-----" in path:
        # Not quoted: it may be a key that was put where its path belongs.
        raise ConfigError(f"{variable} must be a path, or unset.")
    try:
        return read(Path(path))
    except OSError as error:
        raise ConfigError(f"{variable}: cannot read {error.filename}: {error.strerror}.") from None
    except Refusal as refusal:
        raise ConfigError(f"{variable}: {path}: {for_a_person(refusal)}") from None
