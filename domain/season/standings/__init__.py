"""Who stands where, worked out from the boompjes. Nothing here is stored."""
