"""For what is the same for every reader, such as a calendar that is passed around."""

from dataclasses import replace
from typing import TypeVar

from api.languages import language
from service.core.access import Access

S = TypeVar("S")


def in_club_language(access: Access[S]) -> Access[S]:
    return replace(access, request=replace(access.request, language=language(access.club.state.language)))
