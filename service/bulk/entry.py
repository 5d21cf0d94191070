"""What is known of a ruling in a file, beside its request."""

from dataclasses import dataclass, field

from service.bulk.items import Row
from service.strict_json import Json


@dataclass
class Entry:
    labels: Json = field(default_factory=dict)  # Its `id`, `player` and `at`, where it has them.
    warnings: list[str] = field(default_factory=list)
    variant_used: str | None = None  # Which of the caller's --variant options it took.
    seats: dict[str | None, Row] = field(default_factory=dict)  # In a deal, by player.
