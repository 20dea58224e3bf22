"""The web server for players' phones (the "table"). Imported only when the GM opens it."""
