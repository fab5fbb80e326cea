"""Which stored file or record each given one is, so that none is lost or counted twice."""
