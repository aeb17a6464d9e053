"""Frozen data that the other layers share."""
