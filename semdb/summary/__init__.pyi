from .contents import summarise as summarise
from .contents import summarise_spaces as summarise_spaces
from .results import Info as Info
from .results import SpaceInfo as SpaceInfo
