"""A word in a sentence, typed or stored: its parse, its contexts and its token vector."""
