"""What the host sees of a running server: its log and its metrics."""
