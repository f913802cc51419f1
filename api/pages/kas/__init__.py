"""The kassier's pages. Every role of the club reads them, and the public never does."""

from api.pages.kas import accounts, book, queue

pages = [*accounts.pages, *queue.pages, *book.pages]
