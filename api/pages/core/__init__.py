"""What every page is made of: the request, its fields and forms, and rendering."""
