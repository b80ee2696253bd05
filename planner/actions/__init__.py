"""Every write, as one named function. Pages, the API, mailed links and workers all call these."""
