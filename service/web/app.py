"""Puts the Flask app together."""

from flask import Flask

from service.config import Config
from service.web.api import Api
from service.web.auth import require_keys, require_loopback_name
from service.web.errors import answer_errors
from service.web.health import add_health
from service.web.metrics import Metrics
from service.web.observe import Observer
from service.web.pages import add_pages


def build_app(config: Config, most_workers: int = 1) -> Flask:
    app = Flask("service", static_folder="desk/static", template_folder="desk/templates")
    app.url_map.merge_slashes = False  # A redirect would turn a client's POST into a GET.
    metrics = Metrics()
    if config.api_keys:
        require_keys(app, config.api_keys)
    if config.is_for_loopback_alone:
        require_loopback_name(app)
    Api(config, metrics).add_to(app)
    add_health(app, metrics)
    add_pages(app)
    answer_errors(app, metrics)
    routes = {
        rule.rule: "POST" if "POST" in (rule.methods or ()) else "GET"
        for rule in app.url_map.iter_rules()
    }
    metrics.declare(routes, config.variants, most_workers)
    app.wsgi_app = Observer(app.wsgi_app, metrics)  # type: ignore[method-assign]
    return app
