"""The GM's side of the table for phones. It is imported only when the GM opens the table."""
