"""What the operator sets: the `RUMMY_*` variables and their files. A mistake stops the start."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from difflib import get_close_matches
from math import ceil
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from babel.numbers import is_currency

from service import cell_parsers
from service.algorithms import ALGORITHMS, USUAL_ALGORITHM
from service.language.languages import Languages
from service.schemas.problems import for_a_person
from service.strict_json import Json
from service.variants import RulesFrom, Variants
from solver.cards import Card
from solver.errors import Refusal, listed, quoted, unknown_name, within
from solver.notation import STANDARD, parse_card

# Keys and catalogues are slow to import, and most commands need neither.
if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    from service.keys import PublicKeys

T = TypeVar("T")

_OF_THE_LETTERHEAD = ("RUMMY_OPERATOR_NAME", "RUMMY_SUPPORT_CONTACT", "RUMMY_CURRENCY")
VARIABLES = (
    "RUMMY_ALLOW_ANONYMOUS",
    "RUMMY_API_KEYS",
    "RUMMY_BIND",
    "RUMMY_CARD_NAMES_FILE",
    "RUMMY_CLIENT_TIMEOUT",
    "RUMMY_HISTORY_CONFIG_FILE",
    "RUMMY_IDLE_TIMEOUT",
    "RUMMY_LANGUAGES_DIR",
    "RUMMY_PUBLIC_KEYS_FILE",
    "RUMMY_SIGNING_ALGORITHM",
    "RUMMY_SIGNING_KEY_FILE",
    "RUMMY_TIME_ZONE",
    "RUMMY_VARIANTS_FILE",
    "RUMMY_WORKERS",
    *_OF_THE_LETTERHEAD,
)
_API_KEY = re.compile(r"[!-~]+")


class ConfigError(Exception):
    pass


class Letterhead(NamedTuple):
    """What an operator puts on its reports."""

    name: str | None = None
    contact: str | None = None
    currency: str | None = None  # An ISO 4217 code.


@dataclass(frozen=True)
class Config:
    variants: Variants = field(default_factory=Variants)
    history_options: Json = field(default_factory=dict)  # How the platform's tables are read.
    card_names: Mapping[str, Card] = field(default_factory=dict)
    languages: Languages = field(default_factory=Languages)
    letterhead: Letterhead = field(default_factory=Letterhead)
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    allows_anonymous: bool = False
    signing_key: "Ed25519PrivateKey | None" = field(default=None, repr=False)
    signing_algorithm: str = USUAL_ALGORITHM
    other_keys: "PublicKeys" = field(default_factory=dict)
    # Told of each judgement, and of the seconds that it took.
    on_judged: Callable[[Any, float], None] | None = None

    @classmethod
    def without_keys(cls) -> "Config":
        """Return what the environment sets for a command that neither serves nor signs."""
        _check_names()
        variants = _from_file("RUMMY_VARIANTS_FILE", with_house_variants) or Variants()
        return cls(
            variants=variants.in_zone(_time_zone()),
            history_options=_from_file("RUMMY_HISTORY_CONFIG_FILE", read_toml) or {},
            card_names=_from_file("RUMMY_CARD_NAMES_FILE", read_card_names) or {},
            languages=_from_path("RUMMY_LANGUAGES_DIR", _read_languages) or Languages(),
            letterhead=_letterhead(),
        )

    @classmethod
    def from_environment(cls) -> "Config":
        from service.keys import read_private_key, read_public_keys

        return replace(
            cls.without_keys(),
            api_keys=_api_keys(),
            signing_key=_from_file("RUMMY_SIGNING_KEY_FILE", read_private_key),
            other_keys=_from_file("RUMMY_PUBLIC_KEYS_FILE", read_public_keys) or {},
            signing_algorithm=signing_algorithm_from_environment(),
            allows_anonymous=_allows_anonymous(),
        )

    @property
    def is_for_loopback_alone(self) -> bool:
        return not (self.api_keys or self.allows_anonymous)

    @property
    def public_keys(self) -> "PublicKeys":
        from service.keys import by_id

        signing = [self.signing_key.public_key()] if self.signing_key else []
        return by_id(signing) | self.other_keys


def signing_algorithm_from_environment() -> str:
    _check_names()
    name = os.environ.get("RUMMY_SIGNING_ALGORITHM", USUAL_ALGORITHM)
    if name not in ALGORITHMS:
        takes = listed(ALGORITHMS, "or")
        raise ConfigError(f"RUMMY_SIGNING_ALGORITHM takes {takes}, not {quoted(name)}.")
    return name


def _read_languages(folder: Path) -> Languages:
    from service.language.po_files import read_languages

    return read_languages(folder)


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


def _time_zone() -> tzinfo | None:
    name = os.environ.get("RUMMY_TIME_ZONE")
    try:
        return None if name is None else cell_parsers.time_zone(name)
    except Refusal as refusal:
        raise ConfigError(f"RUMMY_TIME_ZONE: {refusal}") from None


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


_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")


def with_house_variants(data: bytes) -> Variants:
    """Each table of the file is a variant: an optional `base`, and the settings that differ."""
    document = read_toml(data)
    variants = Variants()
    for name, table in document.items():
        with within(name):
            _add_house_variant(name, table, variants)
    return variants


def read_toml(data: bytes) -> Json:
    text = ""
    try:
        text = data.decode(json.detect_encoding(data)) + "\n"
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # The parser names a line. Quoting it names the key.
        found = re.search(r"at line (\d+)", str(error))
        line = ": " + quoted(text.split("\n")[int(found[1]) - 1].strip()) if found else "."
        raise Refusal("broken_toml", f"This is not TOML in UTF-8. {error}{line}") from None


def _add_house_variant(name: str, table: object, earlier: Variants) -> None:
    if not isinstance(table, dict):
        raise Refusal("wrong_type", "Settings go in a table named for the variant: [my_variant].")
    if not _NAME.fullmatch(name):
        raise Refusal("unknown_value", "A name is up to 64 letters, digits, _ and -.")
    base = table.pop("base", "points")
    if not isinstance(base, str):
        raise Refusal("wrong_type", f"Expected a variant's name, not {quoted(base)}.", "base")
    if base not in earlier:
        raise Refusal("unknown_variant", unknown_name("earlier variant", base, earlier), "base")
    own_changes = _changes_in(table.pop("changes", []))
    inherited = earlier.changes.get(base, ())
    starts = {*own_changes, *(start for start, _ in inherited)}
    if len({start.tzinfo is None for start in starts}) > 1:
        raise Refusal("contradictory_fields", "Give every `from` an offset, or none.", "changes")
    settings, base_rules = _settings_in(table), earlier[base]
    first, later = base_rules.changed(settings), []
    for start in sorted(starts):
        base_rules = dict(inherited).get(start, base_rules)
        settings |= own_changes.get(start, {})
        with within("changes", start.isoformat()):
            later.append(RulesFrom(start, rules := base_rules.changed(settings)))
            if (rules.game, rules.format) != (first.game, first.format):
                raise Refusal("contradictory_fields", "A variant cannot become another game.")
    earlier[name] = first
    earlier.changes.pop(name, None)
    if later:
        earlier.changes[name] = later


def _settings_in(table: Json) -> Json:
    """TOML has no null, so it is spelt as text."""
    return {name: None if value == "null" else value for name, value in table.items()}


def _changes_in(tables: object) -> dict[datetime, Json]:
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise Refusal("wrong_type", "Write each change as [[my_variant.changes]].", "changes")
    changes: dict[datetime, Json] = {}
    for at, table in enumerate(tables):
        start = cell_parsers.time_of(str(table.pop("from", "")))
        if start is None or start in changes:
            detail = "Each change needs a time of its own, as in from = 2026-11-15T00:00:00+05:30."
            raise Refusal("required", detail, "changes", at, "from")
        changes[start] = _settings_in(table)
    return changes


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


# For version 2 of control groups and version 1: the controller, and its quota and period.
_QUOTA_FILES = {"": ("cpu.max",), "cpu": ("cpu.cfs_quota_us", "cpu.cfs_period_us")}


def usable_cores(
    cgroups: Path = Path("/sys/fs/cgroup"), membership: Path = Path("/proc/self/cgroup")
) -> int:
    """A container sees all of the host's cores. Its CPU limit counts, rounded up."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min([cores, *_quotas(cgroups, membership)])


def _quotas(cgroups: Path, membership: Path) -> Iterator[int]:
    """Of this process's own group, and of each above it."""
    paths: dict[str, str] = {}
    with suppress(OSError, ValueError):
        for line in membership.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            paths |= dict.fromkeys(controllers.split(","), path.lstrip("/"))
    for controller, names in _QUOTA_FILES.items():
        group = PurePosixPath(paths.get(controller, ""))
        for folder in (cgroups / controller / each for each in (group, *group.parents)):
            with suppress(OSError, ValueError):  # No such file, or a quota of "max".
                figures = " ".join((folder / name).read_text() for name in names)
                quota, period = map(int, figures.split())
                if quota > 0:
                    yield ceil(quota / period)


def how_to_get(feature: str, extra: str) -> str:
    return (
        f"{feature} needs an extra. Use the image that is built with --target full, "
        f"or in a checkout, run: pip install '.[{extra}]'"
    )
