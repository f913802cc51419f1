"""The kept answers that today's version changes on purpose. Each of these is a break in CHANGELOG.md."""

import re
from typing import NamedTuple


class Break(NamedTuple):
    """`difference` is a pattern, searched in what `releases.differences` says. Keep it as narrow as the break."""

    name: str
    last_release: int  # the last that answered in the old way
    difference: str

    def explains(self, release, difference):
        return release.number <= self.last_release and re.search(self.difference, difference) is not None


BREAKS = [
    Break(
        "a carry-over moves nothing, and is no row of the book. test_released_data.py compares the other rows",
        2,
        r"(2025-2026/kas\.(closing\.\w+ was 0,|entries was)"
        r"|2026-2027/kas(\?as_of=\d+)?\.(opening\.\w+ was 0,|entries was)"
        r"|2026-2027/kas/entries/1\.(description|amount|cash|bank) was)",
    ),
    Break(
        "a member has one debt, also under last season",
        2,
        r"2025-2026/(reminders\.reminders was \[\],|(payments\..*\.still_owed|changes\?.*\.after\.owed) was 0,)",
    ),
    Break(
        "next season's count answers for a season that has none",
        1,
        r"2025-2026/audit\.findings was \[\], and is now \[\{'code': 'count_differs'",
    ),
    Break(
        "`movement` counts from the last bulletin of an earlier day, and is no longer 0 after a close",
        2,
        r"/(standings|members/\d+)\b.*\.movement was 0, ",
    ),
    Break(
        "a correction's sentence names a penalty once", 2, r"/corrections\.corrections\[0\]\.summary was .*Penalty: "
    ),
    Break("a bulletin's `position` is its own", 2, r"/bulletins/\d+\.position was "),
    Break(
        "the feed shows an old event in today's shape",
        2,
        r"/events\.events\[\d+\]\.data\.("
        r"(rules\.(pico_losses|tariff\.\w+)|rows\[\d+\]\.twelfths|entry\.caught\[\d+\]\.dames) is gone"
        r"|entry\.type was 'dames', and is now 'catches')",
    ),
]


def unintended(release, differences):
    return [one for one in differences if not any(known.explains(release, one) for known in BREAKS)]
