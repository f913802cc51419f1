"""Each subject is a typed table, which is written as CSV, as XLSX or as text."""
