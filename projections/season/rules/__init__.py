"""A season's rules, as clients and members read them."""
