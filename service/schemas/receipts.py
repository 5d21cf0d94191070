"""A receipt to be verified, what is found, and the public keys."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from marshmallow.fields import Boolean, Dict, Integer, List, Nested, String

from service import ENGINE
from service.schemas.base import AnswerSchema, RequestSchema
from service.schemas.fields import Choice, Field, doc, wrong_type
from service.schemas.names import Engine
from service.schemas.variants import Settings
from service.wire.strict_json import Json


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
        metadata=doc("A receipt, or the text of an answer or a report that holds one."),
    )
    report = HeldText(metadata=doc("A player's report, to be checked against that receipt."))


RECEIPT_REQUEST = ReceiptRequestSchema()


class PageKind(StrEnum):
    REPORT = "report"
    PLAYERS_REPORT = "players_report"
    UNSIGNED_REPORT = "unsigned_report"
    OTHER = "other"


class PageFound(NamedTuple):
    kind: PageKind
    id: str | None = None
    fingerprint: str | None = None


@dataclass
class Verification:
    authentic: bool = False
    reproduced: bool = False
    reason: str | None = None
    key_id: str | None = None
    contents: Json | None = None
    fingerprint: str | None = None
    engine: str = ENGINE
    text_differs: bool | None = None
    page: PageFound | None = None


class PageSchema(AnswerSchema):
    """What a page that was sent says it is. Nothing vouches for this."""

    kind = Choice(
        PageKind,
        required=True,
        metadata=doc("A `report` holds its receipt, and a `players_report` only the fingerprint."),
    )
    id = String(metadata=doc("The case's."))
    fingerprint = String()


class ReceiptContentsSchema(AnswerSchema):
    format = Integer(required=True)
    issued_at = String(required=True, metadata=doc("RFC 3339 in UTC."))
    engine = String(required=True, metadata=doc("The version that issued it."))
    operation = Choice(["validate", "settle_deal", "settle_game", "replay", "audit"], required=True)
    request = Dict(required=True, metadata=doc("In standard spelling."))
    rules = Settings(required=True)
    answer = Dict(required=True)
    letterhead = Dict(values=String(), metadata=doc("The operator's name, contact and currency."))
    wording = String(
        metadata=doc("In a report's receipt: its language, and a digest of its words.")
    )

    def write(self, obj: Json) -> Json:
        return obj  # Just as it was signed, by whichever engine.


class VerificationSchema(AnswerSchema):
    authentic = Boolean(
        required=True, metadata=doc("A known key signed it, and nothing has changed.")
    )
    reproduced = Boolean(
        required=True,
        metadata=doc(
            "From the receipt alone, this engine reaches the same verdicts, points and money."
        ),
    )
    reason = String(required=True, allow_none=True, metadata=doc("Why either is false."))
    key_id = String(required=True, allow_none=True)
    contents = Nested(
        ReceiptContentsSchema,
        required=True,
        allow_none=True,
        metadata=doc("Null unless it is authentic."),
    )
    fingerprint = String(
        required=True,
        allow_none=True,
        metadata=doc("The same for every receipt of one case, and printed in its reports."),
    )
    engine = Engine(required=True)
    text_differs = Boolean(
        required=True,
        allow_none=True,
        metadata=doc(
            "Whether the answer or report around the receipt has been changed. Null if there is "
            "none, or it is a report of another engine or from other catalogues."
        ),
    )
    page = Nested(PageSchema)


class PublicKey(NamedTuple):
    x: str
    kid: str
    alg: str | None
    kty: str = "OKP"
    crv: str = "Ed25519"
    use: str = "sig"


class KeySet(NamedTuple):
    keys: list[PublicKey]


class PublicKeySchema(AnswerSchema):
    x = String(required=True)
    kty = Choice(["OKP"], required=True)
    crv = Choice(["Ed25519"], required=True)
    use = Choice(["sig"], required=True)
    alg = Choice(["EdDSA"], metadata=doc("Left out where receipts are signed as `Ed25519`."))
    kid = String(required=True, metadata=doc("The key's RFC 7638 thumbprint."))


class KeySetSchema(AnswerSchema):
    keys = List(Nested(PublicKeySchema), required=True)
