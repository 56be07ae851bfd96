"""Options that several commands share."""

from pathlib import Path

import click

pack_option = click.option(
    "--pack",
    "packs",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Add the game in this folder. May be given more than once.",
)
games_config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="For its packs, games and languages. Default: ./sonnette.toml, if there is one.",
)
