"""The pages of the board: disputes, a sheet's history, and corrections."""

from api.pages.board import corrections, disputes, history, rules

pages = [*disputes.pages, *history.pages, *corrections.pages, *rules.pages]
