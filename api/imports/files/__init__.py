"""Any kind of spreadsheet as rows of tidy text."""
