"""The printed sheets as a tree of panels, which the PDF and the HTML both draw."""
