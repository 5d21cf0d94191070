"""What the server underneath tells the app of one request, and lets it ask for."""

from wsgiref.types import WSGIEnvironment

from solver.errors import Fault

REQUEST_CONTEXT = "rummy.request_context"  # Its key in the WSGI environment.
RETRY_AFTER = "Retry-After", "2"
SMALL_BODY_BYTES = 8 * 2**10  # Holds any one hand or deal. Such a body never waits to be read.


class Overloaded(Exception):
    """There is no room for this request now."""

    fault = Fault(
        "overloaded",
        "There is no room for this request now, and nothing was judged. Send it again.",
    )


class Stopping(Overloaded):
    """The worker must exit before this request can be answered."""

    fault = Fault("overloaded", "The service stopped before it could answer. Send this again.")


class HungUp(Exception):
    """Nobody is waiting for the answer any more."""


class RequestContext:
    """Under any server but our own there is always room, and no wait is known."""

    waited = 0.0  # Seconds between the request's arrival and the worker turning to it.

    def hold(self, size: int) -> None:
        """Make room in memory for a large body, before it is read."""

    def work_on(self, size: int) -> None:
        """Take a turn at bulk work, before a large body is parsed."""

    def pause(self) -> None:
        """Let other requests run, between two slices of long work."""


_UNBOUNDED = RequestContext()


def context_of(environ: WSGIEnvironment) -> RequestContext:
    context: RequestContext = environ.get(REQUEST_CONTEXT, _UNBOUNDED)
    return context
