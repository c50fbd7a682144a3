"""Measuring melees, volleys and artillery shots in a mass battle."""
