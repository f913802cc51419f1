"""What the views of every subject are made of."""
