from .space import AlignedSpace as AlignedSpace
from .space import Space as Space
