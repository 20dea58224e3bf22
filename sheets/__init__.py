"""Everything between the rules and the screen: storage, files, exports and wording."""
