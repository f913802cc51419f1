"""What people read, as pure functions of a stream."""
