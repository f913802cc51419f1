"""The stored name of every event, by kind of stream. A topic, once released, is read for good."""
