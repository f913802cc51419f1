"""Every way in and out. It only parses and renders."""
