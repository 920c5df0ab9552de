"""A network that is slow or loses replies, as the test chooses."""

from playwright.sync_api import expect


def intercept_from_the_start(page):
    """Call before the page loads. Switched on later, interception can miss the next request."""
    page.route("**/matches-nothing", lambda route: route.fallback())


def lose_next_reply(page, pattern):
    page.route(pattern, lambda route: (route.fetch(), route.abort()), times=1)


def answer_as_a_hotel(route):
    route.fulfill(status=200, content_type="text/html", body="<h1>Welcome to our Wi-Fi</h1>")


class Held:
    """Requests that wait until the test lets them through."""

    def __init__(self, page, pattern, **options):
        self.body, self.routes = page.locator("body"), []
        page.route(pattern, self._hold, **options)

    def _hold(self, route):
        self.routes.append(route)
        self.body.evaluate("(body, count) => body.dataset.held = count", len(self.routes))

    def request(self, number):
        """Waits until exactly so many have come. The page's request event is too early for that."""
        expect(self.body).to_have_attribute("data-held", str(number))
        return self.routes[-1]
