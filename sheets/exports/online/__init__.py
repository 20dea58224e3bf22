"""Game pieces and chat palettes for online tables, shared by the exports for each tool."""
