"""Input: keyboard, mouse and gamepad, and the tables that bind keys to actions."""
