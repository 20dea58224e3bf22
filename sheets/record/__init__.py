"""What a sheet shows, built once for every medium."""
