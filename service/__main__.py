"""`python -m service` is the `rummy-referee` command."""

from service.cli import main

if __name__ == "__main__":
    main(prog_name="rummy-referee")
