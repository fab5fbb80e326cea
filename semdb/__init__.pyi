from . import errors as errors
from .database import Database as Database
from .database import Request as Request
from .database import SlotQuestion as SlotQuestion
from .database import open as open
from .errors import SemdbError as SemdbError
from .progress import Progress as Progress
