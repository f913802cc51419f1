"""The event store. It knows no card game."""
