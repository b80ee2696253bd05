"""The one door to a language model. The site goes through `actions.model_calls`, which counts the calls."""
