"""What all games for money or fiches share: a log of deals, its corrections, and settling up."""
