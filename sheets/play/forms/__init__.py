"""Forms that both games use. A form is a function of an `Asker`, for any front end to draw."""
