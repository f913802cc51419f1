"""Results, as a list or as a grid."""
