"""The pages of the board: disputes, a sheet's history, and corrections."""

from api.pages.corrections import correcting, disputes, history, rules

pages = [*disputes.pages, *history.pages, *correcting.pages, *rules.pages]
