"""DFS and ADFS disc images, and zips, each read whole into a `disc.Disc`. Start at `images.read_image`."""
