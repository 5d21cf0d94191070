"""A client that holds every request it sends and every answer it gets against openapi.yaml."""

import json

from service.config import Config
from service.web.app import build_app
from tests.support.contract import answer_validator, request_validator

VALIDATE = "/v1/hands/validate"
BATCH = "/v1/hands/batch"
DEAL = "/v1/deals/settle"
GAME = "/v1/games/settle"
REPLAY = "/v1/deals/replay"
SHUFFLE = "/v1/deals/shuffle"
VIEW = "/v1/deals/view"
DISTANCE = "/v1/hands/distance"
REVIEW = "/v1/deals/review"
AUDIT = "/v1/audits"
VERIFY = "/v1/receipts/verify"

SHOW = ["AH 2H 3H", "5C 6C JK", "9S 9H 9D", "KS KH KD KC"]
VALID = {"wild_joker": "7H", "groups": SHOW}
SPOILT = {"wild_joker": "10H", "groups": ["AH 2H 3H 10H", "4C 5C 10H", "7D 7S 7H", "2D 2S 2H"]}


class Client:
    def __init__(self, app=None, **config):
        self.app = app or build_app(Config(**config))
        self.http = self.app.test_client(use_cookies=False)

    def _checked(self, path, method, response):
        if response.is_json:
            key = path.partition("?")[0], method, response.status_code, response.mimetype
            answer_validator(*key).validate(response.json)
        return response

    def get(self, path, **options):
        return self._checked(path, "get", self.http.get(path, **options))

    def post(self, path, body, **options):
        data = body if isinstance(body, str | bytes) else json.dumps(body)
        return self._checked(path, "post", self.http.post(path, data=data, **options))

    def answer(self, path, body):
        response = self.post(path, body)
        assert response.status_code == 200, response.text
        if isinstance(body, dict):
            request_validator(path.partition("?")[0]).validate(body)
        return response.json

    def refusal(self, path, body, status=422):
        """The pointer and code of the first error."""
        response = self.post(path, body)
        assert response.status_code == status, response.text
        first = response.json["errors"][0]
        return first["pointer"], first["code"]


def part_of(actual, expected):
    """As much of `actual` as `expected` speaks of, so that a failure shows the difference."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: part_of(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(part_of, actual, expected))
    return actual


def without(body, *names):
    return {name: value for name, value in body.items() if name not in names}


def audit(api, ruling, **subject):
    return api.answer(AUDIT, subject | {"ruling": ruling})
