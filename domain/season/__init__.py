"""A wiezen season: its state, and a module or folder for each subject that changes it."""
