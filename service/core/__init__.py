"""Who is calling, what they may do, and how a command is stored exactly once."""
