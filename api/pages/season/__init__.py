"""The league as the secretary runs it and the members read it."""
