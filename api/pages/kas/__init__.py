"""The kassier's pages. Every role of the club reads them, and the public never does."""

from api.pages.bank import account, imports, movements
from api.pages.kas import accounts, audit, book, charges, queue

pages = [route for part in (accounts, charges, queue, book, movements, imports, account, audit) for route in part.pages]
