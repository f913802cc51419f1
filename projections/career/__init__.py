"""Over the years: a member's career, and the club's all-time table and records."""
