#!/usr/bin/env python
from nutrition_site.cli import main

if __name__ == "__main__":
    main()
