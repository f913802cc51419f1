"""A browser without a script or a screen, for what is quicker to test over HTTP."""

import re
from html import unescape


def form_fields(html, action):
    """The hidden fields of the page's first form with this action."""
    form = re.search(rf'<form method="post" action="{re.escape(action)}".*?</form>', html, re.DOTALL)[0]
    return {name: unescape(value) for name, value in re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form)}


def submit(http, path, action=None, **typed):
    """Open the page at `path`, and send its form."""
    return http.post(action or path, data=form_fields(http.get(path).text, action or path) | typed)
