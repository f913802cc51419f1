"""The card table: the sheet on a phone and on paper, and the pass that opens it."""
