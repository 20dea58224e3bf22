"""A bot that plays a unit on the map. It only proposes actions: the engine judges them."""
