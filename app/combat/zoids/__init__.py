"""The combat pane of ZOIDSRPG."""
