"""Opens the receipts and reports that users hold, from this release and from every earlier one."""

import re
from copy import deepcopy

from service import ENGINE
from service.judging import Judgement
from service.keys import PublicKeys
from service.operations import WITH_RECEIPTS
from service.receipts import FORMAT, TYPE, Doubt, fingerprint, open_signed
from service.schemas.receipts import ReceiptContentsJson, VerificationJson
from service.strict_json import Json, dumps
from solver.errors import Refusal
from solver.rules.rules import Rules

_IS_A_FINGERPRINT = re.compile(r"[0-9a-f]{32}").fullmatch


def nothing_found() -> VerificationJson:
    return {
        "authentic": False,
        "reproduced": False,
        "reason": None,
        "key_id": None,
        "contents": None,
        "fingerprint": None,
        "engine": ENGINE,
        "text_differs": None,
    }


def verify_receipt(receipt: str, keys: PublicKeys) -> VerificationJson:
    """The contents are given only if they are authentic."""
    found = nothing_found()
    try:
        found["key_id"], contents = open_signed(receipt.strip(), TYPE, keys)
        found["authentic"], found["contents"] = True, contents
        ruleset = contents["answer"]["ruleset"]
        found["fingerprint"] = fingerprint(contents["operation"], contents["request"], ruleset)
        _check_is_reproduced(contents)
        found["reproduced"] = True
    except Doubt as doubt:
        found["reason"] = str(doubt)
    return found


def is_from_before_seals(contents: ReceiptContentsJson) -> bool:
    """Whether a report around this receipt may rightly have no seal."""
    return contents["engine"] in ("1.0.0", "1.1.0", "1.2.0")


def judge_again(contents: ReceiptContentsJson) -> Judgement:
    """The receipt's own settings decide. The variant's name in it is only a label."""
    operation, request = WITH_RECEIPTS[contents["operation"]], contents["request"]
    if contents["engine"] == "1.0.0":  # To that engine, a reshuffle's stock was always whole.
        request = deepcopy(request)
        for move in request.get("replay", request).get("moves", ()):
            if move["move"] == "reshuffle":
                move["whole"] = True
    return operation.judge(operation.schema.read(request), Rules().changed(contents["rules"]))


def about_an_old_report(words: list[str]) -> dict[str, str] | None:
    """Return what a report of release 1.1.0 is about, or None for any other page.

    It says what it is only in its heading, and has its fingerprint only in its text.
    """
    if "RummyReferee·" not in "".join(words):
        return None
    found = [word for word in words if _IS_A_FINGERPRINT(word)]
    return {"fingerprint": found[-1]} if found else {}


def _check_is_reproduced(contents: ReceiptContentsJson) -> None:
    if contents["format"] != FORMAT or contents["operation"] not in WITH_RECEIPTS:
        raise Doubt(f"Engine {contents['engine']} issued this in a form that {ENGINE} cannot read.")
    try:
        signed, today = contents["answer"], judge_again(contents).answer
    except Refusal as refusal:
        raise Doubt(f"Today's engine refuses the request. {refusal}") from None
    figures_of = _FIGURES[contents["operation"]]
    kinds_of_sum = [kind for kind in ("owed", "remedies") if kind in signed]  # Once fewer.
    if figures_of(signed) != figures_of(today) or any(
        sorted(map(dumps, signed[kind])) != sorted(map(dumps, today[kind])) for kind in kinds_of_sum
    ):
        raise Doubt(
            "Today's engine reaches other verdicts, points or money. "
            "Send the request again for today's answer."
        )


# The verdicts, points and money in each kind of answer, without wording or choice of grouping.


def _of_a_hand(answer: Json) -> object:
    parts = [answer[part] for part in ("declared", "best") if part in answer]
    scores = [(part["valid"], part["score"]) for part in parts]
    return answer["valid"], answer["penalty"], answer["score"], answer.get("value", 0), scores


def _of_a_deal(answer: Json) -> object:
    lines = [
        (line["id"], line["points"], line.get("value", 0), line.get("amount"))
        for line in answer["players"]
    ]
    return answer["winner"], answer["rake"], lines


def _of_a_game(answer: Json) -> object:
    figures = ("id", "score", "chips", "drops_left", "rejoin_score", "hands_won", "final")
    return (
        [answer[name] for name in ("status", "prize", "rake", "payouts")],
        answer["split"].get("payouts"),
        [[player.get(name) for name in figures] for player in answer["players"]],
        [(row["winner"], row["points"]) for row in answer["scoreboard"]],
    )


def _of_a_replay(answer: Json) -> object:
    violation, settlement = answer["violation"], answer["settlement"]
    return violation and violation["move"], settlement and _of_a_deal(settlement)


def _of_an_audit(answer: Json) -> object:
    subject = answer["subject"]
    # In old receipts, the `result` for a loser in basic rummy is a declarer's.
    result = answer["hands"][0]["hand"] if subject == "hand" else answer["result"]
    of_subject = {
        "hand": _of_a_hand,
        "deal": _of_a_deal,
        "game": _of_a_game,
        "replay": _of_a_replay,
    }
    figures = ("field", "player", "event", "ruled", "correct")
    differences = {tuple(each.get(name) for name in figures) for each in answer["differences"]}
    return answer["finding"], differences, result and of_subject[subject](result)


_FIGURES = {
    "validate": _of_a_hand,
    "settle_deal": _of_a_deal,
    "settle_game": _of_a_game,
    "replay": _of_a_replay,
    "audit": _of_an_audit,
}
