"""The first screen: the campaign, and a tab for each kind of thing in it."""
