"""The answer to each question, put together from the layers below."""
