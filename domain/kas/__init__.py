"""The club's money: what members owe, and what the box and the bank hold."""
