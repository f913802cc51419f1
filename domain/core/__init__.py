"""What the events, forms and refusals of every subject are made of."""
