"""The pages of the card table: the sheet, writing on it, and the pass that opens it."""

from api.pages.sheets import lines, outbox, passes, sheets

pages = [*sheets.pages, *lines.pages, *passes.pages, *outbox.pages]
