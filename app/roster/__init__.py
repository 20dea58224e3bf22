"""The roster of sheets, and the list of battles."""
