"""Cases, probe and judge: what visible and hidden checks share."""
