"""Asking for a report, and reading what it says."""

import base64
import re
from html.parser import HTMLParser

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.client import AUDIT, Client

SIGNER = Client(signing_key=Ed25519PrivateKey.generate())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += [name for name, _ in attributes]

    def handle_data(self, data):
        self.text += data


def html_of(body, path=AUDIT):
    response = SIGNER.post(f"{path}?report=true&receipt=true", body)
    assert (response.status_code, response.mimetype) == (200, "text/html"), response.text
    return response.text


def said_in(html):
    return " ".join(Page(html[html.index("<body") :]).text.split())


def banner_of(html):
    start = html.index('<div class="banner')
    return " ".join(Page(html[start : html.index("</div>", start)]).text.split())


def seal_of(html):
    """What the seal signs, as text."""
    [payload] = re.findall(r'name="rummy-seal" content="[\w-]+\.([\w-]+)', html)
    return base64.urlsafe_b64decode(f"{payload}==").decode()
