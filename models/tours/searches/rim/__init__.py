"""Large tours with few turns or crossings: parallel lines, a repeating rim, and four corners."""
