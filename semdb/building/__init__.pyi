from .build import build_on_request as build_on_request
from .build import catch_up as catch_up
from .build import drop_own_space as drop_own_space
