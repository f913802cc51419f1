"""The kassier's pages. Every role of the club reads them, and the public never does."""

from api.pages.kas import accounts, audit, bank, bank_account, bank_import, book, charges, queue

pages = [
    route for part in (accounts, charges, queue, book, bank, bank_import, bank_account, audit) for route in part.pages
]
