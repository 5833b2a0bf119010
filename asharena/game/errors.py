"""What can go wrong in starting or running the game. Importing this does not import Panda3D."""


class GameError(Exception):
    """The message is ready to show to a player."""


class NoDisplayError(GameError):
    """No window with OpenGL 3.2 could be opened."""


class ShaderError(GameError):
    """The graphics driver refused one of the game's shaders."""


class CrashError(GameError):
    """The game met an unexpected error. The message says where the battle and the log are."""
