"""The content of a record sheet, shared by the screen, print and text exports."""
