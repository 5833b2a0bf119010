"""The rules of a battle. No files, no Panda3D, no wall clock, no globals."""
