"""Deals and games, written as a table would call them."""

A, B, C, D = 1, 2, 3, 4
PASSED = {"outcome": "passed"}


def played(kratzer, won=(), lost=(), **more):
    return {"outcome": "played", "kratzer": kratzer, "won": list(won), "lost": list(lost), **more}


def bid(contract, players, tricks, **more):
    return {"contract": contract, "players": players, "tricks": tricks, **more}


# The example of docs/guide/kratzen.md.
EXAMPLE = [PASSED, played(A, won=[B], lost=[A, C]), played(D, won=[D, A])]


def start(club, kind, deals=(), players=(A, B, C, D), slug="abend", **rules):
    club.post(f"/{kind}", {"id": slug, "players": list(players), "rules": rules})
    game = club.at(f"/{kind}/{slug}")
    for deal in deals:
        game.post("/deals", deal)
    return game


def kratzen(club, *deals, **options):
    return start(club, "kratzen", deals, **options)


def boston(club, *deals, **options):
    return start(club, "boston", deals, **options)


def correction(action, **fields):
    return {"action": action, "reason": "Falsch notiert", **fields}


def correct(game, action, **fields):
    return game.post("/corrections", correction(action, **fields))


def balances(ledger):
    return {row["member"]: row["balance"] for row in ledger["balances"]}


def amounts(rows):
    return {row["member"]: row["amount"] for row in rows}


def lines(game):
    return game.get("/lines")["lines"]


def transfer(payer, payee, amount):
    return {"from": payer, "to": payee, "amount": amount}


def random_play(random, seats):
    """A deal of Kratzen whose four tricks fall at random."""
    if random.random() < 0.15:
        return PASSED
    kratzer, *along = players = random.sample(list(seats), random.randint(1, min(5, len(seats))))
    tricks = random.choices(players, k=4)
    won = [kratzer] * (tricks.count(kratzer) >= 2) + [member for member in along if member in tricks]
    return played(kratzer, won, [member for member in players if member not in won])


def random_bid(random, seats):
    contract, side = random.choice([("demande_acceptee", 2), ("demande_seule", 1), ("independance", 1)])
    stakes = {"couleur": random.choice(["petite", "belle"]), "tour": random.choice(["simple", "double"])}
    return bid(contract, random.sample(list(seats), side), random.randint(0, 13), **stakes)
