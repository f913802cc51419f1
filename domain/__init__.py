"""The rules, and all that a decision needs. No I/O, clock or global randomness."""
