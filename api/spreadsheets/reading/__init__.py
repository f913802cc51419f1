"""From the bytes of a spreadsheet, as people really save it, to the rows that the service imports."""
