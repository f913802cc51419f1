"""Which thread does a request's work and when, so that no kind of work holds up the others."""
