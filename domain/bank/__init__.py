"""The club's bank account, its movements, and how they meet the entries of the kas."""
