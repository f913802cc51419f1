"""What the host does: founding clubs, and checking all that is stored."""
