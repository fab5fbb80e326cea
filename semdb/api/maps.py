"""Methods that lay words and uses out for drawing."""

from semdb.api.session import Session


class Maps(Session):
    pass
