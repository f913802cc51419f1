from projections.views import View


class SeasonSummary(View, frozen=True):
    id: str


class SeasonList(View, frozen=True):
    seasons: list[SeasonSummary]
    position: int
