"""The API's messages and enum values. scripts/generate-python writes the other files here."""

from .error_details_pb2 import *  # noqa: F401, F403
from .game_pb2 import *  # noqa: F401, F403
from .game_service_pb2 import *  # noqa: F401, F403
