"""What a season can be asked, by subject. Each command gives events or raises a refusal."""
