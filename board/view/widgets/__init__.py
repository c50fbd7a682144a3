"""The parts that screens are built from: dialogs, tabs, scrollers, drop-downs and pickers."""
