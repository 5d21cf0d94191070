"""A receipt to be verified, what is found, and the public keys."""

from enum import StrEnum
from typing import Annotated, NamedTuple, NotRequired

from typing_extensions import TypedDict

from service.schemas.answer_parts import About, EchoJson, EngineJson, RulesJson
from service.schemas.fields import Field, doc, wrong_type
from service.schemas.reader import RequestSchema
from service.strict_json import Json


class HeldText(Field[str]):
    json_schema = {"type": "string"}

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            raise wrong_type("a receipt or a report as text", value)
        return value


class ReceiptRequest(NamedTuple):
    receipt: str
    report: str | None = None


class ReceiptRequestSchema(RequestSchema[ReceiptRequest]):
    builds = ReceiptRequest
    receipt = HeldText(
        required=True,
        metadata=doc("A receipt, or the text of a report, or of an answer that holds one."),
    )
    report = HeldText(metadata=doc("A report, to be checked as being of that receipt's case."))


class PageKind(StrEnum):
    REPORT = "report"
    PLAYERS_REPORT = "players_report"
    UNSIGNED_REPORT = "unsigned_report"
    OTHER = "other"


class PageJson(TypedDict):
    """What a page that was sent says it is. Nothing vouches for this."""

    kind: Annotated[
        PageKind,
        About("A `report` is for staff, or holds its receipt."),
    ]
    id: NotRequired[Annotated[str, About("The case's.")]]
    fingerprint: NotRequired[str]


class ReceiptContentsJson(TypedDict):
    format: int
    issued_at: Annotated[str, About("RFC 3339 in UTC.")]
    engine: Annotated[str, About("The version that issued it.")]
    operation: Annotated[
        str, About(enum=["validate", "settle_deal", "settle_game", "replay", "audit"])
    ]
    request: Annotated[Json, About("In standard spelling.")]
    rules: RulesJson
    answer: Json
    letterhead: NotRequired[
        Annotated[dict[str, str], About("From engine 1.2.0: the operator's name and contact.")]
    ]
    wording: NotRequired[Annotated[str, About("From engine 1.2.0: a digest of a report's words.")]]


class SealJson(TypedDict):
    """What a report's seal signs. It holds no cards."""

    format: int
    issued_at: Annotated[str, About("RFC 3339 in UTC.")]
    engine: Annotated[str, About("The version that made the report.")]
    fingerprint: str
    digest: Annotated[str, About("Of the report's text, markup and styles.")]
    id: NotRequired[EchoJson]
    player: NotRequired[Annotated[str, About("Whom it is for, unless it is for staff.")]]


class VerificationJson(TypedDict):
    authentic: Annotated[bool, About("A known key signed it, and nothing has changed.")]
    reproduced: Annotated[
        bool,
        About("From the receipt alone, this engine reaches the same verdicts, points and money."),
    ]
    reason: Annotated[str | None, About("Why either is false.")]
    key_id: str | None
    contents: Annotated[ReceiptContentsJson | None, About("Of an authentic receipt, or else null.")]
    fingerprint: Annotated[
        str | None, About("The same for every receipt of one case, and printed in its reports.")
    ]
    engine: EngineJson
    text_differs: Annotated[
        bool | None,
        About(
            "Whether the report, or the answer around the receipt, has been changed. Null if there "
            "is none, or it is a report with no seal."
        ),
    ]
    page: NotRequired[PageJson]
    seal: NotRequired[
        Annotated[SealJson, About("Only for a report that is just as it was sealed.")]
    ]


class PublicKeyJson(TypedDict):
    x: str
    kty: Annotated[str, About(enum=["OKP"])]
    crv: Annotated[str, About(enum=["Ed25519"])]
    use: Annotated[str, About(enum=["sig"])]
    alg: NotRequired[
        Annotated[str, About("Left out where receipts are signed as `Ed25519`.", enum=["EdDSA"])]
    ]
    kid: Annotated[str, About("The key's RFC 7638 thumbprint.")]


class KeySetJson(TypedDict):
    keys: list[PublicKeyJson]
