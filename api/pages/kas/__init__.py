"""The kassier's pages. Every role of the club reads them, and the public never does."""
