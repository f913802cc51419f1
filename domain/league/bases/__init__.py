"""What each write in a season rests on, by subject. Play at other tables is never part of it."""
