"""Maximum flows, minimum cuts and minimum-cost flows."""
