"""What the templates draw from: an answer, and the request that it answers, both as JSON.

A receipt holds just these two, so whatever an earlier engine signed can be drawn too.
"""

from dataclasses import dataclass
from typing import Any

from service.operations.deals import SETTLE_DEAL
from service.operations.hands import VALIDATE
from service.operations.matches import SETTLE_MATCH
from service.operations.operation import Operation
from service.operations.replays import REPLAY
from service.schemas.common import PlayRequest
from service.wire.strict_json import Json
from solver.rules.setting import Subject

_SUBJECTS: dict[Operation[Any, Any], Subject] = {
    VALIDATE: Subject.HAND,
    SETTLE_DEAL: Subject.DEAL,
    SETTLE_MATCH: Subject.GAME,
    REPLAY: Subject.REPLAY,
}


@dataclass(frozen=True)
class Answered:
    operation: Operation[Any, Any]
    request: Json  # In standard spelling.
    answer: Json

    @property
    def is_audit(self) -> bool:
        return self.operation not in _SUBJECTS

    @property
    def subject(self) -> Subject:
        return Subject(self.answer["subject"]) if self.is_audit else _SUBJECTS[self.operation]

    @property
    def played(self) -> Json:
        """The hand, deal, game or record, as it was sent."""
        played: Json = self.request[self.subject] if self.is_audit else self.request
        return played

    @property
    def house_rules(self) -> Json:
        return PlayRequest(rules=self.played.get("rules")).overrides

    @property
    def result(self) -> Json:
        """The referee's answer on that. It is empty for a deal that nobody has won."""
        return (self.answer["result"] or {}) if self.is_audit else self.answer

    @property
    def settlement(self) -> Json | None:
        if self.subject is Subject.DEAL:
            return self.result or None
        return self.answer.get("settlement") or self.result.get("settlement")

    @property
    def hands(self) -> list[tuple[str | None, Json]]:
        """Each verdict, with its player."""
        if self.is_audit:
            return [(each["player"], each["hand"]) for each in self.answer["hands"]]
        if self.subject is Subject.HAND:
            return [(None, self.answer)]
        if self.settlement:
            lines = self.settlement["players"]
            return [(line["id"], line["hand"]) for line in lines if line["hand"]]
        return [(each["player"], each["hand"]) for each in self.answer.get("shows", ())]
