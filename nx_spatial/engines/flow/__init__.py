"""Maximum flows and minimum-cost flows."""
