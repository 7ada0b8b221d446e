"""The fault campaign: kills services and servers under traffic, then checks that nothing was lost."""
