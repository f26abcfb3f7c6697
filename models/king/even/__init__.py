"""All that is about the longest even king tours of rectangles."""
